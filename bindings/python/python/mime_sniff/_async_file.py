"""How an async source is given back."""

from collections.abc import Awaitable, Callable
from typing import Self

from ._sources import CHUNK


class AsyncFile:
    """Bytes for `await file.read(size)`, or for `async for chunk in file`."""

    def __init__(self, read: Callable[[int], Awaitable[bytes]]) -> None:
        self._read, self._pending, self._has_ended = read, bytearray(), False

    async def read(self, size: int = -1) -> bytes:
        """That many bytes, or fewer at the end. Without a size, all that is left."""
        while not self._has_ended and not 0 <= size <= len(self._pending):
            chunk = await self._read(CHUNK if size < 0 else size - len(self._pending))
            self._pending += chunk
            self._has_ended = not chunk
        taken = bytes(self._pending if size < 0 else self._pending[:size])
        del self._pending[: len(taken)]
        return taken

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> bytes:
        if chunk := await self.read(CHUNK):
            return chunk
        raise StopAsyncIteration
