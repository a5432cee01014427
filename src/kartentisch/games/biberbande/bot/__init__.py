"""How bots play Biberbande. They build on its views."""
