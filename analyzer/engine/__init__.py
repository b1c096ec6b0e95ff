"""The table, the replay loop and findings. Knows no formats and neither rule family."""
