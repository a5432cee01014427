"""A table knows its devices by their tokens' digests alone."""

import hashlib


def digest_of(token: str) -> str:
    """What is stored of a token. It has 128 random bits, so a plain hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
