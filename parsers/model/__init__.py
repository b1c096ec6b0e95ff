"""The one model that every format is read into: tiles, events, the record and rule settings."""
