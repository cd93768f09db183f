"""Async sources. A thread examines one, and the calling task reads for it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from inspect import isawaitable
from queue import SimpleQueue
from typing import Any, TypeAlias, TypeVar

from ._async_file import AsyncFile
from ._sources import (
    CHUNK,
    Job,
    Spool,
    TooLarge,
    checked,
    examine,
    is_async,
    without_async_wrapper,
)

T = TypeVar("T")

_Wait: TypeAlias = Callable[[Callable[[], object]], Any]
"""From the thread: has the task make a call and await it, and gives the result."""


async def examine_async(job: Job[T], file: Any, limit: int) -> tuple[T, object]:
    """As `examine`, without blocking the event loop."""
    if not is_async(file):
        return await asyncio.to_thread(examine, job, file, limit)
    if (inner := without_async_wrapper(file)) is not file:
        result, _ = await asyncio.to_thread(examine, job, inner, limit)
    elif await _can_seek(file):
        result, _ = await _in_thread(lambda wait: examine(job, _Blocking(file, wait)))
    else:
        return await _in_thread(partial(_examine_stream, job, _stream_of(file), limit))
    return result, _Replay(partial(_from_the_start, file))


def _examine_stream(
    job: Job[T], stream: AsyncFile, limit: int, wait: _Wait
) -> tuple[T, object]:
    spool = Spool(lambda size: wait(partial(stream.read, size)), limit)
    replay = _Replay(partial(_kept_and_rest, spool, stream))
    try:
        return job(spool), replay
    except TooLarge as error:
        error._source = replay
        raise


async def _in_thread(work: Callable[[_Wait], T]) -> T:
    """The thread is a new one. One of the loop's pool would be held for as long as
    a sender likes, and aiofiles needs that pool for the reads that it waits for."""
    loop, abandoned = asyncio.get_running_loop(), object()
    calls: asyncio.Queue[Callable[[], object] | None] = asyncio.Queue()
    results: SimpleQueue[object] = SimpleQueue()

    def wait(call: Callable[[], object]) -> object:
        loop.call_soon_threadsafe(calls.put_nowait, call)
        if (result := results.get()) is abandoned:
            results.put(abandoned)
            raise asyncio.CancelledError
        return result

    pool = ThreadPoolExecutor(1, "mime-sniff")
    outcome = loop.run_in_executor(pool, work, wait)
    outcome.add_done_callback(lambda _: calls.put_nowait(None))
    try:
        while call := await calls.get():
            results.put(await _awaited(call()))
        return outcome.result()
    finally:
        outcome.cancel()
        results.put(abandoned)
        pool.shutdown(wait=False)


async def _awaited(result: object) -> Any:
    """Async files differ in which of their methods are async."""
    return await result if isawaitable(result) else result


async def _can_seek(file: Any) -> bool:
    if not all(hasattr(file, method) for method in ("read", "seek", "tell")):
        return False
    return not hasattr(file, "seekable") or bool(await _awaited(file.seekable()))


class _Blocking:
    """An async file that can seek, as the thread sees it."""

    def __init__(self, file: Any, wait: _Wait) -> None:
        self._file, self._wait = file, wait

    def read(self, size: int) -> Any:
        return self._wait(partial(self._file.read, size))

    def seek(self, offset: int, whence: int) -> Any:
        return self._wait(partial(self._file.seek, offset, whence))

    def tell(self) -> Any:
        return self._wait(self._file.tell)


def _stream_of(file: Any) -> AsyncFile:
    if not hasattr(file, "read"):
        return _joined(aiter(file))

    async def read(size: int) -> bytes:
        return checked(await _awaited(file.read(size)))

    return AsyncFile(read)


def _joined(chunks: AsyncIterator[object]) -> AsyncFile:
    async def read(_: int) -> bytes:
        async for chunk in chunks:
            if data := checked(chunk):
                return data
        return b""

    return AsyncFile(read)


class _Replay:
    def __init__(self, chunks: Callable[[], AsyncIterator[bytes]]) -> None:
        self._chunks = chunks

    def replay(self) -> AsyncFile:
        return _joined(self._chunks())


async def _from_the_start(file: Any) -> AsyncIterator[bytes]:
    await _awaited(file.seek(0))
    async for chunk in _stream_of(file):
        yield chunk


async def _kept_and_rest(spool: Spool, rest: AsyncFile) -> AsyncIterator[bytes]:
    with spool.replay_kept() as kept:
        while chunk := await asyncio.to_thread(kept.read, CHUNK):
            yield chunk
    async for chunk in rest:
        yield chunk
