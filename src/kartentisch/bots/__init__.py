"""Bots. They see views, and nothing else."""
