"""Shapes, waits, shanten and acceptance, shared by both rule families."""
