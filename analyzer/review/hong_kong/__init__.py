"""Judge Hong Kong discards by counting: there are no strong players' records to learn from."""
