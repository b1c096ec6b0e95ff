"""Our own JSON: readable, typeable and exact. docs/json-format.md describes it."""

VERSION = 1
