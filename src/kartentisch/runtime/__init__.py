"""Live tables: queueing, clocks, presence and bots. It reaches the world through `ports`."""
