"""Refereed games in from files, and every command's output out to them."""
