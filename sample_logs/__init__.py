"""Example games, shipped with the program. All of them are simulated or made up."""
