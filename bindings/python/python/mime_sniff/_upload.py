"""May I take this upload, and how do I store and serve it?"""

from __future__ import annotations

from collections.abc import AsyncIterable, Iterable
from functools import partial
from types import SimpleNamespace
from typing import Any

from . import _native
from ._formats import BUILT_IN, Format, Tables
from ._sources import LIMIT, File, HasFile, examine


class Upload(HasFile):
    """An upload that a policy takes, with what is needed to store and to serve it."""

    def __init__(
        self, accepted: _native.Accepted, tables: Tables, source: object
    ) -> None:
        self._accepted, self._tables, self._source = accepted, tables, source

    @property
    def format(self) -> Format:
        """What it is taken as."""
        return self._tables._formats[self._accepted.format]

    @property
    def file_name(self) -> str:
        """A name that is safe to store it under. It is not unique."""
        return self._accepted.file_name

    @property
    def headers(self) -> dict[str, str]:
        """The headers to serve it with, under which it runs nothing."""
        return self._accepted.headers

    @property
    def preview_headers(self) -> dict[str, str]:
        """The same, but a PDF opens in the viewer, which may run its scripts."""
        return self._accepted.preview_headers

    @property
    def findings(self) -> tuple[str, ...]:
        """What it holds that the policy does not refuse, such as animated."""
        return self._accepted.findings

    @property
    def charset(self) -> str | None:
        """UTF-8, UTF-16LE and so on, or None if it is not Unicode text."""
        return self._accepted.charset

    def __repr__(self) -> str:
        return f"<Upload {self.file_name!r}, {self.format}>"

    def __getstate__(self) -> dict[str, Any]:
        names = (name for name in dir(self._accepted) if not name.startswith("_"))
        parts = {name: getattr(self._accepted, name) for name in names}
        return super().__getstate__() | {"_accepted": SimpleNamespace(**parts)}


class Refused(HasFile, Exception):
    """An upload that a policy does not take. It prints as a sentence for the sender."""

    def __init__(self, message: str, reason: str, format: Format) -> None:
        self.args = (message,)
        self.message = message
        self.reason = reason
        """One of not-allowed, disguised, or a finding's name."""
        self.format = format

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.message, self.reason, self.format)


class Policy:
    """Which uploads to take. The bytes decide, and what the sender claims is a hint.

    An entry of `allow` is a type, a wildcard such as image/*, or an extension with
    its dot. `permit` and `refuse` name findings: code, second-format, unread,
    encrypted and animated. A name that is not known raises ValueError.
    """

    def __init__(
        self,
        allow: Iterable[str],
        permit: Iterable[str] = (),
        refuse: Iterable[str] = (),
        *,
        tables: Tables = BUILT_IN,
    ) -> None:
        given = {"allow": allow, "permit": permit, "refuse": refuse}
        for argument, entries in given.items():
            if isinstance(entries, str | bytes):
                raise TypeError(f"{argument} must be a list, not one string")
        self._lists, self._tables = [list(it) for it in given.values()], tables
        self._policy = _native.Policy(tables._identifier, *self._lists)

    def accept(
        self,
        file: File,
        name: str | None = None,
        content_type: str | bytes | None = None,
        *,
        limit: int = LIMIT,
    ) -> Upload:
        """Decide on a buffer, a path, a binary file or a stream, or raise Refused.

        `name` and `content_type` are what the sender claims. Raises TooLarge if the
        answer needs over `limit` bytes of a source that cannot seek.
        """
        if type(file) is bytes:
            return self._upload(self._policy.accept(name, content_type, file), file)
        job = partial(self._policy.accept, name, content_type)
        return self._upload(*examine(job, file, limit))

    async def accept_async(
        self,
        file: File | AsyncIterable[bytes],
        name: str | None = None,
        content_type: str | bytes | None = None,
        *,
        limit: int = LIMIT,
    ) -> Upload:
        """As `accept`, for asyncio. It also takes async files and streams."""
        # Importing asyncio takes longer than importing this package does.
        from ._async import examine_async

        job = partial(self._policy.accept, name, content_type)
        return self._upload(*await examine_async(job, file, limit))

    def _upload(
        self, decision: _native.Accepted | tuple[str, str, str], source: object
    ) -> Upload:
        if isinstance(decision, tuple):
            raise self._refused(*decision, source)
        return Upload(decision, self._tables, source)

    def _refused(self, message: str, reason: str, name: str, source: object) -> Refused:
        """Apart from the frame that raises it. As a variable there, it would be part
        of a cycle, and its temporary file would wait for the garbage collector."""
        refused = Refused(message, reason, self._tables._formats[name])
        refused._source = source
        return refused

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), tables=self._tables), tuple(self._lists)
