"""Whether a browser would load a response as active content."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeAlias

from . import _native
from ._sources import of_buffer

if TYPE_CHECKING:
    from typing_extensions import Buffer

_Text: TypeAlias = str | bytes
_Pairs: TypeAlias = Iterable[tuple[_Text, _Text | Sequence[_Text]]]


class _HasItems(Protocol):
    def items(self) -> _Pairs: ...


@dataclass(frozen=True)
class Verdict:
    """What the standard or one browser does with a response."""

    type: str
    """It may hold any character of the header, so escape it before you show it."""
    rule: str
    loads_as: str
    """One of inactive, html, xml, pdf, script, style and unknown."""
    is_active: bool
    depends_on_url: bool
    """No URL was given, and some URL would make it active."""
    runs_as_script: bool = False
    """No destination was given, and <script src> would or may run it. The other
    fields are then about a document."""
    may_open_after_download: bool = False
    """It is a download that the browser may then open in its PDF viewer. That is
    outside the site's origin, so it does not count as active."""


@dataclass(frozen=True)
class Audit:
    """The verdicts on one response."""

    is_active: bool
    """Whether any verdict is active or runs as a script."""
    standard: Verdict
    browsers: dict[str, Verdict]
    safe_headers: dict[str, str]
    """Headers to send instead, under which the body is inactive."""

    def __bool__(self) -> bool:
        raise TypeError("an audit is neither true nor false: ask for .is_active")


def audit(
    data: Buffer,
    headers: _HasItems | _Pairs,
    *,
    url: str | None = None,
    destination: str | None = None,
    cross_origin: bool = False,
) -> Audit:
    """Ask the standard and a model of each browser about a response.

    `headers` is a mapping or a list of pairs, in the order sent. A value may be a
    list, for a header that is sent more than once. `destination` is document,
    script, module, worker, style or style-quirks. Without one, the audit covers
    documents and classic scripts.
    """
    if isinstance(headers, str | bytes):
        raise TypeError("headers must be a mapping or a list of pairs, not one string")
    pairs = [
        (name, value)
        for name, values in (headers.items() if hasattr(headers, "items") else headers)
        for value in (values if isinstance(values, list | tuple) else [values])
    ]
    is_active, standard, browsers, safe_headers = _native.audit(
        of_buffer(data), pairs, url, destination, cross_origin
    )
    verdicts = {name: Verdict(*verdict) for name, verdict in browsers}
    return Audit(is_active, Verdict(*standard), verdicts, dict(safe_headers))
