"""Judge Hong Kong discards by counting: there are no strong players' records to learn from."""

from analyzer.review.hong_kong.judging import judge_hong_kong

__all__ = ["judge_hong_kong"]
