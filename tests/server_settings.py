"""What a server under test runs on: the real settings, but for quick password hashes and equal priorities."""

from config.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# It would give way to the other tests' browsers too.
READING_GIVES_WAY = False
