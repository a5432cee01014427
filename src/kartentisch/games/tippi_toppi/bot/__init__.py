"""How bots play Tippi Toppi. They build on its views."""
