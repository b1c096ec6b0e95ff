"""The sections of an event's page."""
