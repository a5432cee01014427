"""Messages as JSON."""

import msgspec

encode = msgspec.json.Encoder(enc_hook=str).encode
"""Writes a move in its notation."""
