"""The product's settings, made safe to import with no data folder and no database. `conftest` supplies the latter."""

import os

os.environ["PSIWEB_SECRET_KEY"] = "only-for-tests-" + "0123456789" * 5
for name in ("PSIWEB_URL", "PSIWEB_DEBUG", "PSIWEB_SIGN_UP", "DATABASE_URL"):
    os.environ.pop(name, None)

from psiweb.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
