"""A club: its store, statistics, charts and reports."""
