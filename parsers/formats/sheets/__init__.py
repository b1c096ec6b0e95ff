"""Score sheets in CSV and xlsx. docs/score-sheets.md describes the layouts."""
