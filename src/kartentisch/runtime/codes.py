"""Table codes, which people type, and tokens, which nobody can guess."""

import re
import secrets
import unicodedata

# No look-alikes (0 O Q, 1 I, 2 Z, 5 S, 8 B, U V, 6 G), and no vowels to spell words with.
ALPHABET = "CDFHJKLMNPRTWXY34679"
LENGTH = 6

_IN_LINK = re.compile(r"[#&?]t=([a-z0-9]+)", re.IGNORECASE)
_CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def code_in(text: str) -> str | None:
    """The code in what somebody typed or pasted, if there is one."""
    text = unicodedata.normalize("NFKC", text[:2000])
    link = _IN_LINK.search(text)
    code = "".join(filter(str.isalnum, link[1] if link else text)).upper()
    return code if _CODE.fullmatch(code) else None


def new_token() -> str:
    return secrets.token_hex(16)
