"""The running dashboard: its start, its clubs and open games, who may do what, and addresses."""
