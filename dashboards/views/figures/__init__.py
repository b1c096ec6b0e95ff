"""The parts of the Club and Player pages. All that they show follows from their address."""
