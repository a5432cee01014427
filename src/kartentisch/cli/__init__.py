"""The `kartentisch` command."""
