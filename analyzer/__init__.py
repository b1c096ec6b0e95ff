"""Referees, scores and reviews records, and keeps a club's statistics."""
