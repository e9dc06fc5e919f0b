"""Where each machine keeps what it derives from a base."""

import hashlib
from pathlib import Path

from django.conf import settings


def index_folder(base: str, shelf: str) -> Path:
    return Path(settings.SVOD_HOME, "indexes", shelf, hashlib.sha256(base.encode()).hexdigest()[:16])
