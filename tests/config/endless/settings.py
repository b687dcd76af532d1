from tests.server_settings import *  # noqa: F403

ROOT_URLCONF = "tests.config.endless.urls"
