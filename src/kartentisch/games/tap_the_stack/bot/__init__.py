"""How bots play Tap the Stack. They build on its views."""
