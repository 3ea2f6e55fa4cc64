"""Where Tenbin keeps what it can fetch or work out again."""

import os
from pathlib import Path


def cache_folder() -> Path:
    if chosen := os.environ.get("TENBIN_CACHE"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("tenbin")
