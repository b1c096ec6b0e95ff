"""Whole archives of logs as tidy Parquet tables, without a club. `writing` is the way in."""
