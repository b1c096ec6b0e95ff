"""Riichi advice learned from strong players: what a player sees, its features, and the notes."""
