"""What the coach of every rule family shares: networks, forecasts, placement, costs and luck."""
