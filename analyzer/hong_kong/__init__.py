"""Hong Kong rules: legality, fan, payments and the flow of a game."""
