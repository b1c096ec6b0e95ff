"""Our own JSON: readable, typeable and exact. docs/reference/json-format.md describes it."""

VERSION = 1
