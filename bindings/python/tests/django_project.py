"""A project around the example's app, whose files and database are in one folder."""

import sys

import django
from django.conf import settings
from django.core.management import call_command
from program import PROJECT


def start(folder):
    (folder / "site_migrations").mkdir()
    (folder / "site_migrations/__init__.py").touch()
    sys.path += [str(PROJECT / "bindings/python/examples"), str(folder)]
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "rows"}
    settings.configure(
        ALLOWED_HOSTS=["testserver", "127.0.0.1"],
        DATABASES={"default": database},
        DEFAULT_AUTO_FIELD="django.db.models.AutoField",
        INSTALLED_APPS=["django_site"],
        MEDIA_ROOT=folder / "media",
        MIGRATION_MODULES={"django_site": "site_migrations"},
        REST_FRAMEWORK={
            "DEFAULT_AUTHENTICATION_CLASSES": [],
            "UNAUTHENTICATED_USER": None,
        },
        ROOT_URLCONF="django_site.urls",
    )
    django.setup()
    call_command("makemigrations", "django_site", verbosity=0)
    call_command("migrate", verbosity=0)
