"""The error that a command raises when the user can put things right."""


class UserError(Exception):
    """Shown as its message alone, without a traceback, and ends the command with exit code 1."""
