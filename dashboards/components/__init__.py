"""What pages are built from: browser components in plain JavaScript, and shared controls."""
