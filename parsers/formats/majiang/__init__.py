"""The records of kobalab's Majiang."""
