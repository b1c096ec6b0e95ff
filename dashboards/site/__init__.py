"""The club as a static website."""
