"""The sections of the Admin page. Each module's `show` takes a club that may be changed."""
