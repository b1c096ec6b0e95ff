"""Zip and tar archives and compressed files, opened within limits. Nothing is extracted."""
