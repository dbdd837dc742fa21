from harbour.settings.dev import *  # noqa: F403
from harbour.settings.dev import INSTALLED_APPS

INSTALLED_APPS += ["news"]
WAGTAIL_ENABLE_UPDATE_CHECK = False
WAGTAIL_GRAVATAR_PROVIDER_URL = None
# The default takes most of a second for each sign-in.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
