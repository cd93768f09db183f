"""Buffers, paths, files and streams, in the forms that the native half reads."""

from __future__ import annotations

import io
import os
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from inspect import iscoroutinefunction
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar

from ._native import SHORT_FILE, SystemFile
from ._seeking import is_instance, position_and_size
from ._unwrap import unwrapped

if TYPE_CHECKING:
    from typing_extensions import Buffer

LIMIT = 1 << 30
IN_MEMORY = 1 << 20
CHUNK = 1 << 18

T = TypeVar("T")


class _Readable(Protocol):
    def read(self, size: int, /) -> object: ...


File: TypeAlias = (
    "Buffer | str | os.PathLike[str] | os.PathLike[bytes] | _Readable | Iterable[bytes]"
)


class HasFile:
    """A result that gives back what it was made from."""

    _source: Any = None

    @cached_property
    def file(self) -> Any:
        """A binary file that gives every byte of the source, from the first.

        For an async source it is an AsyncFile. For a `str`, and after pickling, it
        is None.
        """
        source = self._source
        if isinstance(source, bytes):
            return io.BytesIO(source)
        if isinstance(source, str):
            return Path(source).open("rb")
        return None if source is None else source.replay()

    def __getstate__(self) -> dict[str, Any]:
        return {k: v for k, v in vars(self).items() if k not in ("_source", "file")}


class TooLarge(HasFile, ValueError):
    """The answer needs more of a stream than the limit allows us to keep."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.args


class Source(Protocol):
    knows_its_size: bool

    def size(self) -> int: ...
    def read_at(self, offset: int, size: int) -> bytes: ...
    def replay(self) -> Any: ...


Job: TypeAlias = Callable[[bytes | str | SystemFile | Source], T]


def examine(job: Job[T], file: Any, limit: int = LIMIT) -> tuple[T, object]:
    """The job's result, and the source for `HasFile`."""
    source: bytes | str | Source
    if (in_place := unwrapped(file)) is not None:
        return job(in_place), Rewound(file)
    if isinstance(file, bytes):
        source = file
    elif isinstance(file, str):
        # A form's text field is a `str` too, and must not fetch a file of the server.
        return job(file), None
    elif isinstance(file, os.PathLike):
        source = os.fsdecode(file)
    elif _is_buffer(file):
        source = of_buffer(file)
    elif (inner := without_async_wrapper(file)) is not file:
        return examine(job, inner, limit)
    elif is_async(file):
        raise TypeError("the source is async: use accept_async or inspect_async")
    elif found := position_and_size(file):
        stood_at, size = found
        result = job(source := _Seekable(file, size))
        file.seek(stood_at, os.SEEK_SET)
        return result, source
    else:
        source = Spool(_reader_of(file), limit)
    return job(source), source


def of_buffer(data: Buffer) -> bytes | Source:
    if isinstance(data, bytes):
        return data
    with memoryview(data) as view:
        is_long = view.nbytes > SHORT_FILE and view.c_contiguous
        return _Buffer(data) if is_long else view.tobytes()


def is_async(file: object) -> bool:
    read = getattr(file, "read", None)
    return hasattr(file, "__aiter__") or iscoroutinefunction(read)


def without_async_wrapper(file: Any) -> Any:
    """Starlette's UploadFile cannot tell its position, but the file in it can."""
    is_wrapper = is_instance(file, "starlette.datastructures", "UploadFile")
    return file.file if is_wrapper else file


def checked(chunk: object) -> bytes:
    if isinstance(chunk, bytes | bytearray | memoryview):
        return bytes(chunk)
    advice = ": open the file in binary mode" if isinstance(chunk, str) else ""
    raise TypeError(f"the source gave {type(chunk).__name__} and not bytes{advice}")


def _is_buffer(file: Any) -> bool:
    try:
        with memoryview(file):
            return True
    except TypeError:
        return False


def _reader_of(stream: Any) -> Callable[[int], bytes]:
    """It may give more or less than it is asked for, but nothing only at the end."""
    if hasattr(stream, "read"):
        return lambda size: checked(stream.read(size))
    if isinstance(stream, Iterable) and not isinstance(stream, Mapping):
        chunks = filter(None, map(checked, stream))
        return lambda _: next(chunks, b"")
    raise TypeError(
        "expected a buffer, a path, a binary file or an iterable of bytes, "
        f"not {type(stream).__name__}"
    )


class _Buffer:
    """Is copied range by range, since other threads run and may write to it.

    No view of it is kept, which would stop an mmap from closing.
    """

    knows_its_size = True

    def __init__(self, data: Buffer) -> None:
        self._data = data

    def size(self) -> int:
        return memoryview(self._data).nbytes

    def read_at(self, offset: int, size: int) -> bytes:
        return memoryview(self._data).cast("B")[offset : offset + size].tobytes()

    def replay(self) -> io.BytesIO:
        return io.BytesIO(self._data)


class Rewound:
    """Gives a file that can seek back from its start."""

    def __init__(self, file: Any) -> None:
        self._file = file

    def replay(self) -> Any:
        self._file.seek(0, os.SEEK_SET)
        return self._file


class _Seekable(Rewound):
    knows_its_size = True

    def __init__(self, file: Any, size: int) -> None:
        self._file, self._size = file, size

    def size(self) -> int:
        return self._size

    def read_at(self, offset: int, size: int) -> bytes:
        self._file.seek(offset, os.SEEK_SET)
        return checked(self._file.read(size))


class Spool(io.RawIOBase):
    """Keeps what is read of a stream. As a file it gives that, and then the rest."""

    knows_its_size = False

    def __init__(self, read: Callable[[int], bytes], limit: int) -> None:
        self._read, self._limit = read, limit
        self._kept: Any = io.BytesIO()
        self._size, self._has_ended = 0, False

    def size(self) -> int:
        self._keep_up_to(self._limit + 1)
        return self._size

    def read_at(self, offset: int, size: int) -> bytes:
        self._keep_up_to(offset + size)
        self._kept.seek(min(offset, self._size))
        return bytes(self._kept.read(size))

    def _keep_up_to(self, end: int) -> None:
        while size := self.next_read(end):
            self.keep(self._read(size))

    def next_read(self, end: int) -> int:
        """How much to read next on the way to `end`, which is 0 once it is there."""
        if min(end, self._size) > self._limit:
            raise self._too_large()
        lacking = 0 if self._has_ended else min(end, self._limit + 1) - self._size
        return max(0, min(lacking, CHUNK))

    def keep(self, chunk: bytes) -> None:
        if self._size <= IN_MEMORY < self._size + len(chunk):
            self._move_to_disk()
        self._kept.seek(self._size)
        self._size += self._kept.write(chunk)
        self._has_ended = not chunk

    def _move_to_disk(self) -> None:
        from tempfile import TemporaryFile

        in_memory, self._kept = self._kept, TemporaryFile()
        self._kept.write(in_memory.getvalue())

    def _too_large(self) -> TooLarge:
        error = TooLarge(f"the stream is longer than the limit of {self._limit} bytes")
        error._source = self
        return error

    def replay(self) -> io.BufferedReader[Spool]:
        self._kept.seek(0)
        return io.BufferedReader(self)

    def replay_kept(self) -> io.BufferedReader[Spool]:
        """Leaves the rest of the stream to the caller."""
        self._has_ended = True
        return self.replay()

    def readinto(self, buffer: Any) -> int:
        while not (size := self._kept.readinto(buffer)) and not self._has_ended:
            # Nothing more is kept, so the limit does not hold.
            if not (chunk := self._read(len(buffer))):
                self._read = lambda _: b""
                break
            self._kept.close()
            self._kept = io.BytesIO(chunk)
        return int(size)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._has_ended

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if not self._has_ended:
            raise io.UnsupportedOperation("a stream that is read in part cannot seek")
        return int(self._kept.seek(offset, whence))

    def close(self) -> None:
        self._kept.close()
        super().close()
