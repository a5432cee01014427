"""What a game's bots must offer, the levels, and the search that all games share."""
