"""What the JSON formats of other programs share: checks, guessed rules and export."""
