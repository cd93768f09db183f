"""Uploads in Django: a validator for file fields, and a response for stored files.

Only this module imports Django.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any, cast

from django.core.exceptions import SuspiciousFileOperation, ValidationError
from django.core.files import File
from django.db.models.fields.files import FieldFile
from django.http import FileResponse
from django.template.defaultfilters import filesizeformat
from django.utils.encoding import force_str
from django.utils.functional import lazy
from django.utils.text import get_valid_filename
from django.utils.translation import gettext_lazy, override

from ._formats import inspect
from ._upload import Policy, Refused, Upload

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise

__all__ = ["MESSAGES", "UploadValidator", "file_response", "upload_of"]

MESSAGES = {
    "not-allowed": gettext_lazy("This kind of file is not accepted here."),
    "disguised": gettext_lazy("This file's name or type does not fit its content."),
    "empty": gettext_lazy("This file is empty."),
    "too-large": gettext_lazy("This file is larger than %(max_size)s."),
    "too-many-pixels": gettext_lazy("This image has more than %(limit)s pixels."),
    "code": gettext_lazy("This file has macros or other code."),
    "second-format": gettext_lazy("This file is also a file of another format."),
    "unread": gettext_lazy("This file could not be checked. Save a new copy of it."),
    "cut": gettext_lazy("This file is incomplete. Upload it again."),
    "encrypted": gettext_lazy("This file is protected. Save a copy that is not."),
    "animated": gettext_lazy("This image is animated. Choose a still one."),
}
"""The message to translate for each reason. Where the active language has none, the
policy's own English sentence is shown, which often says more."""


class UploadValidator:
    """Checks a file field of a form, a model or a REST framework serializer.

    The arguments are those of `Policy`. A refusal is a ValidationError whose `code` is
    the reason. An accepted file gets its safe `name` and its true `content_type`.

    `messages` has your own message for a reason. It may use the error's `params`:
    format, description, cause, limit, max_size, extensions and message.
    """

    def __init__(
        self,
        allow: Iterable[str],
        permit: Iterable[str] = (),
        refuse: Iterable[str] = (),
        *,
        max_bytes: int | None = None,
        max_pixels: int | None = None,
        messages: Mapping[str, _StrOrPromise] | None = None,
    ) -> None:
        self._allow = _for_migration(allow)
        self._options: dict[str, Any] = {
            "permit": _for_migration(permit),
            "refuse": _for_migration(refuse),
            "max_bytes": max_bytes,
            "max_pixels": max_pixels,
        }
        self.policy = Policy(self._allow, **self._options)
        self.messages = dict(messages or {})
        if unknown := sorted(self.messages.keys() - MESSAGES.keys()):
            reasons = ", ".join(MESSAGES)
            raise ValueError(f"messages {unknown[0]!r}: expected one of {reasons}")

    def __call__(self, file: File[bytes]) -> None:
        try:
            if not _is_in_storage(file):
                self._take(file)
            elif _is_new_to_its_row(stored := cast(FieldFile, file)):
                self._check_in_storage(stored)
        except Refused as refused:
            raise self._error(refused) from refused

    def _take(self, file: File[bytes]) -> None:
        content: Any = _content_of(file)
        claimed = _claimed_type(content)
        upload = self.policy.accept(content, file.name, claimed)
        # A storage drops some characters, and so would make a.php.jpg of a.ph(p.jpg.
        if (stored_name := _as_storage_names(upload.file_name)) != upload.file_name:
            as_stored = self.policy.accept(content, stored_name, claimed)
            if as_stored.file_name != stored_name:
                upload = as_stored
        file.name = content.name = upload.file_name
        # Storages such as S3's serve a file under this attribute.
        content.content_type = upload.format.name
        # The file keeps the decision, so the decision must not keep the file.
        upload._source = None
        content._mime_sniff_upload = upload

    def _check_in_storage(self, file: FieldFile) -> None:
        """The name is now the key by which the storage finds the file, so it stays."""
        with closing(file.storage.open(str(file.name), "rb")) as content:
            self.policy.accept(content, file.name)

    def _error(self, refused: Refused) -> ValidationError:
        is_too_large = refused.reason == "too-large"
        params = {
            "format": refused.format,
            "description": refused.format.description,
            "cause": refused.cause,
            "limit": refused.limit,
            "max_size": filesizeformat(refused.limit or 0) if is_too_large else None,
            "extensions": ", ".join(self.policy.extensions),
            "message": refused.message,
        }
        message = self.messages.get(refused.reason, _default_message(refused.reason))
        return ValidationError(message, code=refused.reason, params=params)

    def deconstruct(self) -> tuple[str, tuple[list[str]], dict[str, Any]]:
        """For migrations. It leaves out what has its default value."""
        options = self._options | {"messages": self.messages}
        given = {name: it for name, it in options.items() if it not in (None, [], {})}
        path = f"{type(self).__module__}.{type(self).__qualname__}"
        return path, (self._allow,), given

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, UploadValidator):
            return NotImplemented
        return self.deconstruct() == other.deconstruct()

    def __hash__(self) -> int:
        return hash(tuple(self._allow))

    def __repr__(self) -> str:
        _, (allow,), given = self.deconstruct()
        options = "".join(f", {name}={value!r}" for name, value in given.items())
        return f"{type(self).__name__}({allow!r}{options})"


def upload_of(file: File[bytes] | None) -> Upload | None:
    """What an UploadValidator decided on this file, with the headers to store.

    It is None for a file that no validator has taken, and for a model's file once
    that is saved. The result has no `file`.
    """
    if file is None or _is_in_storage(file):
        return None
    return getattr(_content_of(file), "_mime_sniff_upload", None)


def file_response(
    file: Any, headers: Mapping[str, str] | Iterable[tuple[str, str]] | None = None
) -> FileResponse:
    """Sends a model's file or an open binary file with these headers and its length.

    With no headers, the file is inspected, and sent so that it runs nothing.
    """
    if isinstance(file, File) and (file.closed or file.seekable()):
        # This also rewinds it, and opens it again if it was closed.
        file.open("rb")
    elif not hasattr(file, "read"):
        raise TypeError(f"file: expected an open file, not {type(file).__name__}")
    if not (headers := dict(headers or {})):
        name, found = getattr(file, "name", None), inspect(file)
        headers = found.serving_headers(name if isinstance(name, str) else None)
        file = found.file
    # FileResponse would otherwise take the type and the disposition from the name.
    response = FileResponse(file, content_type="application/octet-stream")
    del response["Content-Disposition"]
    for name, value in headers.items():
        response[name] = value
    return response


def _for_migration(entries: Iterable[str]) -> list[str]:
    """Plain strings, in an order that is the same in every run."""
    if isinstance(entries, str | bytes):
        raise TypeError(f"expected a list, not the one string {entries!r}")
    return (
        sorted(map(str, entries)) if isinstance(entries, Set) else [*map(str, entries)]
    )


def _is_in_storage(file: File[bytes]) -> bool:
    return isinstance(file, FieldFile) and vars(file)["_committed"]


def _is_new_to_its_row(file: FieldFile) -> bool:
    """Django validates every field when a row is edited. To read the row's old file
    again would cost a download, and a stricter list would block the edit."""
    row, field = file.instance, file.field
    if file.name == field.default:
        return False
    rows = type(row)._base_manager.using(row._state.db)
    unchanged = {"pk": row.pk, field.attname: file.name}
    return row._state.adding or not rows.filter(**unchanged).exists()


def _content_of(file: File[bytes]) -> Any:
    """A model wraps the file that it was given."""
    return file.file if isinstance(file, FieldFile) else file


def _claimed_type(content: object) -> str | None:
    """Django splits the header, and leaves the charset as bytes."""
    claimed = getattr(content, "content_type", None)
    charset = getattr(content, "charset", None)
    if claimed and charset:
        return f"{claimed}; charset={force_str(charset, 'latin-1')}"
    return claimed


def _as_storage_names(name: str) -> str:
    with suppress(SuspiciousFileOperation):
        return get_valid_filename(name)
    return name


def _translated_or_english(reason: str) -> str:
    translated = str(MESSAGES[reason])
    with override(None):
        original = str(MESSAGES[reason])
    return "%(message)s" if translated == original else translated


# An error may be shown later, and in another language than the one that is active now.
_default_message = lazy(_translated_or_english, str)
