"""What a file is, by the built-in tables or by a folder of your own."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar, final

from . import _native
from ._sources import LIMIT, File, HasFile, examine

if TYPE_CHECKING:
    from collections.abc import AsyncIterable

    from typing_extensions import Buffer

T = TypeVar("T")
Name = TypeVar("Name", bound=str)


@final
class Format(str):
    """A file format, by its name or a synonym. It is a `str`: its MIME type."""

    __slots__ = ("_record", "_tables")
    _record: _native.Record
    _tables: Tables

    def __new__(cls, name: str) -> Format:
        return _named(BUILT_IN, name)

    @staticmethod
    def from_name(name: str) -> Format | None:
        """The built-in format that has this name or synonym, or None."""
        return BUILT_IN.from_name(name)

    @staticmethod
    def from_extension(extension: str) -> Format | None:
        """The built-in format that an extension usually means, or None."""
        return BUILT_IN.from_extension(extension)

    @property
    def name(self) -> str:
        """Its MIME type: the registered one, where there is one."""
        return self._record.name

    @property
    def description(self) -> str:
        """What people call it."""
        return self._record.description

    @property
    def extensions(self) -> tuple[str, ...]:
        """Without the dot. The usual one is first."""
        return self._record.extensions

    @property
    def parent(self) -> Format | None:
        """The more general format that every such file also has."""
        name = self._record.parent
        return None if name is None else self._tables._formats[name]

    @property
    def can_run_code(self) -> bool:
        """Whether it is scriptable, macro-enabled, a script or an executable."""
        return self._record.can_run_code

    def matches(self, name: str) -> bool:
        """Whether this is its name or a synonym, in any case and with any parameters.

        `==` compares with its name alone.
        """
        return self._tables.from_name(name) == self

    def closest(self, names: Iterable[Name]) -> Name | None:
        """The one of your names that means this format, or else its nearest ancestor.

        Synonyms count. A format that can run code never goes by one that cannot.
        """
        if isinstance(names, str | bytes):
            raise TypeError("names must be a list, not one string")
        listed = list(names)
        index = self._record.closest(listed)
        return None if index is None else listed[index]

    def check(
        self, content_type: str | bytes | None = None, file_name: str | None = None
    ) -> Literal["agrees", "compatible", "contradicts", "unclaimed"]:
        """How a sender's claim stands to it."""
        return self._record.check(content_type, file_name)

    def refine(
        self, content_type: str | bytes | None = None, file_name: str | None = None
    ) -> Format:
        """Adds what a claim says and bytes cannot show, as that text is Markdown."""
        return self._tables._formats[self._record.refine(content_type, file_name)]

    def __repr__(self) -> str:
        return f"Format({self.name!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _named, (self._tables, self.name)


@dataclass(frozen=True)
class Inspection(HasFile):
    """A file's format, and what it holds."""

    format: Format
    charset: str | None
    """A name that `bytes.decode` takes, such as UTF-8 or cp932. None if the file is not
    text, or if its charset is not known."""
    findings: tuple[str, ...]
    """Any of code, second-format, unread, cut, encrypted and animated."""
    cause: str | None = None
    """If it is unread: broken, ambiguous, unsupported or too-complex."""
    dimensions: tuple[int, int] | None = None
    """An image's width and height as stored, or None if they are not known."""

    # A header has the Encoding Standard's name, which `charset` may not tell: GBK is
    # decoded as gb18030.
    _standard_name = None

    def serving_headers(self, file_name: str | None = None) -> dict[str, str]:
        """Headers under which the file runs nothing, and is saved under that name."""
        charset = self._standard_name or self.charset
        return self.format._record.serving_headers(charset, file_name)


class Tables:
    """The rows and formats in a folder, as `mime-sniff --dir` loads them.

    `profile` picks one, if the folder has several. A fault raises ValueError, with
    its file and line. The memory that tables take is never freed, so load them once.
    """

    _origin: tuple[Any, ...] = ()

    def __init__(
        self, folder: str | os.PathLike[str], profile: str | None = None
    ) -> None:
        self._origin = (Path(folder).absolute(), profile)
        self._use(self._load(_native.load_identifier))

    def _use(self, identifier: _native.Identifier) -> None:
        self._identifier, self._formats = identifier, _Formats(self)

    def _load(self, load: Callable[..., tuple[T, list[str]]]) -> T:
        loaded, faults = load(*self._origin)
        for fault in faults:
            warnings.warn(fault, stacklevel=3)
        return loaded

    @cached_property
    def _profile(self) -> _native.Profile:
        return self._load(_native.load_profile)

    def identify(self, file: File, *, limit: int = LIMIT) -> Format:
        """The format of a whole file: a buffer, a path, a binary file or a stream.

        It reads only what it needs. A file that can seek is read from its start, and
        left where it stood. What it reads of a stream is gone; `inspect` keeps it.
        """
        if type(file) is bytes:
            return self._formats[self._identifier.identify(file)]
        return self._formats[examine(self._identifier.identify, file, limit)[0]]

    def inspect(self, file: File, *, limit: int = LIMIT) -> Inspection:
        """The format, charset, findings and dimensions, of the same sources.

        Raises TooLarge if that needs over `limit` bytes of a source that cannot seek.
        """
        return self._inspection(*examine(self._identifier.inspect, file, limit))

    async def inspect_async(
        self, file: File | AsyncIterable[bytes], *, limit: int = LIMIT
    ) -> Inspection:
        """As `inspect`, for asyncio. It also takes async files and streams."""
        from ._async import examine_async

        examined = await examine_async(self._identifier.inspect, file, limit)
        return self._inspection(*examined)

    def _inspection(self, found: _native._Found, source: object) -> Inspection:
        name, standard_name, fields = found
        inspection = Inspection(self._formats[name], *fields)
        vars(inspection).update(_source=source, _standard_name=standard_name)
        return inspection

    def from_name(self, name: str) -> Format | None:
        """The format that has this name or synonym, or None."""
        record = self._identifier.named(name)
        return record and self._formats[record.name]

    def from_extension(self, extension: str) -> Format | None:
        """The format that an extension usually means, or None."""
        record = self._identifier.with_extension(extension)
        return record and self._formats[record.name]

    def sniff(self, data: Buffer) -> str:
        """As `mime_sniff.sniff`, by these rows."""
        return _native.sniff(data, profile=self._profile)

    def compute(
        self,
        data: Buffer,
        content_type: str | bytes | None = None,
        *,
        no_sniff: bool = False,
        context: str = "browsing",
    ) -> str | None:
        """As `mime_sniff.compute`, by these rows."""
        profile = self._profile
        return _native.compute(
            data, content_type, no_sniff=no_sniff, context=context, profile=profile
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _loaded_once, self._origin

    def __deepcopy__(self, memo: object) -> Tables:
        return self


class _Formats(dict[str, Format]):
    """Each format by its name, made when it is first needed."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def __missing__(self, name: str) -> Format:
        if (record := self._tables._identifier.named(name)) is None:
            raise KeyError(name)
        found = str.__new__(Format, name)
        found._record, found._tables = record, self._tables
        return self.setdefault(name, found)


def _named(tables: Tables, name: str) -> Format:
    if (found := tables.from_name(name)) is None:
        raise ValueError(f"name: there is no format {name!r}")
    return found


@cache
def _loaded_once(*origin: Any) -> Tables:
    """A worker process may unpickle the same tables for each of its tasks."""
    return Tables(*origin) if origin else BUILT_IN


BUILT_IN = Tables.__new__(Tables)
BUILT_IN._use(_native.Identifier())
identify = BUILT_IN.identify
inspect = BUILT_IN.inspect
inspect_async = BUILT_IN.inspect_async
