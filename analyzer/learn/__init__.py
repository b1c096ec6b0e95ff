"""For a player who wants to get better: leaks, drills, one hand studied, and scoring explained."""
