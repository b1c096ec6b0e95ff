"""The records of Riichi City."""
