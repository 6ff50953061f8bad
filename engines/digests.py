"""Short names for contents, for identities and for the keys of stored work."""

import hashlib
import json
from pathlib import Path


def digest_of(*values: object) -> str:
    """Of texts, numbers and lists of them."""
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
