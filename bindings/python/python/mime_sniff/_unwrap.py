"""The bytes or the system's file behind a usual file object, which are read in place.

That saves a call into Python for each read. Only exact classes count, since a subclass
may change what is read.
"""

import io
from functools import lru_cache
from typing import Any

from ._native import SystemFile

# Classes that only pass calls on, and the attribute that holds their file.
_WRAPPERS = {
    "django.core.files.base.ContentFile": "file",
    "django.core.files.base.File": "file",
    "django.core.files.uploadedfile.InMemoryUploadedFile": "file",
    "django.core.files.uploadedfile.SimpleUploadedFile": "file",
    "django.core.files.uploadedfile.TemporaryUploadedFile": "file",
    "tempfile.SpooledTemporaryFile": "_file",
    "tempfile._TemporaryFileWrapper": "file",
    "werkzeug.datastructures.file_storage.FileStorage": "stream",
}


def unwrapped(file: Any) -> bytes | SystemFile | None:
    """None for any other object. The file's position does not change."""
    kind: Any = type(file)
    if kind is io.BytesIO:
        # This shares the bytes, and does not copy them.
        return file.getvalue()  # type: ignore[no-any-return]
    if kind is io.BufferedReader:
        return unwrapped(file.raw)
    if kind is io.FileIO:
        return SystemFile.of(file.fileno())
    if kind is io.BufferedRandom:
        file.flush()
        return unwrapped(file.raw)
    attribute = _wrapped_attribute(kind)
    return unwrapped(getattr(file, attribute, None)) if attribute else None


@lru_cache
def _wrapped_attribute(kind: type) -> str | None:
    return _WRAPPERS.get(f"{kind.__module__}.{kind.__qualname__}")
