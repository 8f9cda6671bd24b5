import secrets

# Lower case only, since SQLite's LIKE ignores case.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
REF_LENGTH = 10


def new_ref() -> str:
    """An id for addresses and stored data. It is random so that gaps do not count hidden things."""
    return "".join(secrets.choice(_LETTERS) for _ in range(REF_LENGTH))
