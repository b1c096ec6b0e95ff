"""Riichi advice learned from strong players: the features of a seat's view, and the notes."""
