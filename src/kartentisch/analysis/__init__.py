"""Tournaments, hints and reviews."""
