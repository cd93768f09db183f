"""May I take this upload, and how do I store and serve it?"""

from __future__ import annotations

from collections.abc import AsyncIterable, Iterable
from functools import partial
from types import SimpleNamespace
from typing import Any

from . import _native
from ._formats import BUILT_IN, Format, Tables
from ._sources import LIMIT, File, HasFile, Rewound, examine
from ._unwrap import unwrapped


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
        """As in an inspection, but that the claimed type's charset also counts."""
        return self._accepted.charset

    @property
    def dimensions(self) -> tuple[int, int] | None:
        """An image's width and height as stored, or None if they are not known."""
        return self._accepted.dimensions

    def __repr__(self) -> str:
        return f"<Upload {self.file_name!r}, {self.format}>"

    def __getstate__(self) -> dict[str, Any]:
        names = (name for name in dir(self._accepted) if not name.startswith("_"))
        parts = {name: getattr(self._accepted, name) for name in names}
        return super().__getstate__() | {"_accepted": SimpleNamespace(**parts)}


class Refused(HasFile, Exception):
    """An upload that a policy does not take. It prints as a sentence for the sender."""

    def __init__(
        self,
        message: str,
        reason: str,
        format: Format,
        cause: str | None = None,
        limit: int | None = None,
        dimensions: tuple[int, int] | None = None,
    ) -> None:
        self.args = (message,)
        self.message = message
        self.reason = reason
        """One of not-allowed, disguised, empty, too-large, too-many-pixels, or a
        finding's name."""
        self.format = format
        self.cause = cause
        """If the reason is unread: broken, ambiguous, unsupported or too-complex."""
        self.limit = limit
        """The bytes or the pixels that are allowed, if the file has more."""
        self.dimensions = dimensions
        """An image's width and height, if they were read."""

    def __reduce__(self) -> tuple[Any, ...]:
        details = self.cause, self.limit, self.dimensions
        return type(self), (self.message, self.reason, self.format, *details)


class Policy:
    """Which uploads to take. The bytes decide, and what the sender claims is a hint.

    An entry of `allow` is a group (web-image, photo or office), a type, a wildcard
    such as audio/*, or an extension with its dot. `permit` and `refuse` name findings:
    code, second-format, unread, cut, encrypted and animated. A name that is not known
    raises ValueError.

    `max_bytes` limits a file's length, and a stream is read no further. `max_pixels`
    limits an image's width times its height, to 16,383 squared by default. If you set
    it, an image whose size cannot be told is refused.
    """

    def __init__(
        self,
        allow: Iterable[str],
        permit: Iterable[str] = (),
        refuse: Iterable[str] = (),
        *,
        max_bytes: int | None = None,
        max_pixels: int | None = None,
        tables: Tables = BUILT_IN,
    ) -> None:
        given = {"allow": allow, "permit": permit, "refuse": refuse}
        for argument, entries in given.items():
            if isinstance(entries, str | bytes):
                raise TypeError(f"{argument} must be a list, not one string")
        self._lists, self._tables = [list(it) for it in given.values()], tables
        self._max_bytes, self._max_pixels = max_bytes, max_pixels
        allow, permit, refuse = self._lists
        self._policy = _native.Policy(
            tables._identifier, allow, permit, refuse, max_bytes, max_pixels
        )

    @property
    def extensions(self) -> tuple[str, ...]:
        """Those of the formats that it takes, without the dot."""
        return self._policy.extensions

    def accept(
        self,
        file: File,
        name: str | None = None,
        content_type: str | bytes | None = None,
        *,
        limit: int | None = None,
    ) -> Upload:
        """Decide on a buffer, a path, a binary file or a stream, or raise Refused.

        `name` and `content_type` are what the sender claims. Raises TooLarge if the
        answer needs over `limit` bytes of a source that cannot seek. That is 1 GiB by
        default, unless the policy has `max_bytes`.
        """
        if type(file) is bytes:
            return self._upload(self._policy.accept(name, content_type, file), file)
        # `examine` would find this too, but costs as much as a usual decision does.
        if (in_place := unwrapped(file)) is not None:
            decision = self._policy.accept(name, content_type, in_place)
            return self._upload(decision, Rewound(file))
        job = partial(self._policy.accept, name, content_type)
        return self._upload(*examine(job, file, self._stream_limit(limit)))

    async def accept_async(
        self,
        file: File | AsyncIterable[bytes],
        name: str | None = None,
        content_type: str | bytes | None = None,
        *,
        limit: int | None = None,
    ) -> Upload:
        """As `accept`, for asyncio. It also takes async files and streams."""
        # Importing asyncio takes longer than importing this package does.
        from ._async import examine_async

        job = partial(self._policy.accept, name, content_type)
        return self._upload(*await examine_async(job, file, self._stream_limit(limit)))

    def _stream_limit(self, limit: int | None) -> int:
        if (max_bytes := self._max_bytes) is None:
            return LIMIT if limit is None else limit
        # It takes one byte more to show that a stream is too large.
        return max_bytes + 1 if limit is None or limit >= max_bytes else limit

    def _upload(
        self, decision: _native.Accepted | _native._Refusal, source: object
    ) -> Upload:
        if isinstance(decision, tuple):
            raise self._refused(decision, source)
        return Upload(decision, self._tables, source)

    def _refused(self, refusal: _native._Refusal, source: object) -> Refused:
        """Apart from the frame that raises it. As a variable there, it would be part
        of a cycle, and its temporary file would wait for the garbage collector."""
        message, reason, name, cause, limit, dimensions = refusal
        format = self._tables._formats[name]
        refused = Refused(message, reason, format, cause, limit, dimensions)
        refused._source = source
        return refused

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(
            type(self),
            tables=self._tables,
            max_bytes=self._max_bytes,
            max_pixels=self._max_pixels,
        )
        return make, tuple(self._lists)
