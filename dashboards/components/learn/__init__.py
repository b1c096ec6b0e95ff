"""The drills and the move-by-move recorder. They are made of the score pad's parts."""
