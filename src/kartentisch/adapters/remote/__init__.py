"""A bot at somebody else's table, over the protocol that the page speaks."""
