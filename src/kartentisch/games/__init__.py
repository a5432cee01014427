"""The games, one folder each, the registry over them, and what needs the registry."""
