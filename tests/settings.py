"""The product's settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="dittograph-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
os.environ["DITTOGRAPH_DATA_DIR"] = _data
# No test waits for the download of a large pipeline. `tests/similarity/engine/language/test_languages.py` has them all.
os.environ["DITTOGRAPH_TAGGED_LANGUAGES"] = "de,en,fr"
# Tests start the product hundreds of times, and it need not be compiled for each.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

from dittograph.settings import *  # noqa: E402, F403
from dittograph.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads and other processes reach the same database.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data}/dittograph.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Every test client would otherwise list all static files anew.
WHITENOISE_AUTOREFRESH = True
