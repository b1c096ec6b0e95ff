"""Reviews play: notes, danger, advice, the trained models and their training."""
