"""Our DataFrames as Arrow tables, for Parquet files."""

import pandas as pd
import pyarrow as pa


def with_plain_text(frame: pd.DataFrame) -> pd.DataFrame:
    """Categories, and columns that happen to be empty, would give each part types of its own."""
    words = [name for name, kind in frame.dtypes.items() if kind.kind == "O"]
    return frame.astype(dict.fromkeys(words, "string"))


def arrow_table(frame: pd.DataFrame) -> pa.Table:
    return pa.Table.from_pandas(with_plain_text(frame), preserve_index=False, nthreads=1)
