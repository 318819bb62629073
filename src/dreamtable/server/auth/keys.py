"""Making secrets, and the hashes that are stored in their place."""

from base64 import urlsafe_b64encode
from hashlib import blake2b
from secrets import compare_digest, token_urlsafe

from dreamtable.server.auth.codes import new_code
from dreamtable.store.rows import Links


def new_secret() -> str:
    """192 random bits, safe in a URL."""
    return token_urlsafe(24)


def new_links(table: str) -> Links:
    """A fresh invite, spoken code and watchers' key."""
    return Links(token_urlsafe(16), new_code(table), token_urlsafe(16))


def hashed(secret: str) -> bytes:
    """Secrets are long and random, so one quick hash keeps them."""
    return blake2b(secret.encode(errors="replace"), digest_size=20).digest()


def same(given: str, secret: str) -> bool:
    """Compare without the time taken giving anything away."""
    return compare_digest(hashed(given), hashed(secret))


def table_id(seed: str) -> str:
    """In hexadecimal, so that it never starts with a dash and a proxy can route by it."""
    return hashed(derived(seed, "table")).hex()[:16]


def derived(seed: str, purpose: str) -> str:
    """A secret that the same request will get again, though only its hash is stored."""
    return urlsafe_b64encode(
        blake2b(f"{purpose}:{seed}".encode(), digest_size=24).digest()
    ).decode()
