"""Score sheets in text and workbooks. docs/reference/sheets.md describes the layouts."""
