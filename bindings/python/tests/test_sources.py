"""Files and streams, in the forms that need only the standard library."""

import asyncio
import gc
import io
import mmap
import os
import pickle
import random
import tarfile
import tempfile
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain

import pytest
from mime_sniff import Policy, Refused, TooLarge, identify, inspect, inspect_async
from program import false_end_records

POLICY = Policy([".odt", ".txt", ".zip"])
ODT = "application/vnd.oasis.opendocument.text"


class Once:
    """It has only `read`, which gives as little as it likes."""

    def __init__(self, data):
        self.file, self.rng = io.BytesIO(data), random.Random(3)

    def read(self, size):
        return self.file.read(min(size, self.rng.choice([1, 700, 90_000])))


class AsyncOnce(Once):
    async def read(self, size):
        await asyncio.sleep(0)
        return super().read(size)


class Counted(io.BytesIO):
    reads = total = 0

    def read(self, size=-1):
        self.reads, self.total = self.reads + 1, self.total + size
        return super().read(size)


class AsyncSeekable(io.BytesIO):
    async def read(self, size):
        return super().read(size)


async def chunks_of(data, size=50_000):
    for at in range(0, len(data), size):
        yield b""
        yield data[at : at + size]


def test_a_stream_gives_every_byte_back(document):
    for stream in Once(document), [b"", document[:5], bytearray(document[5:])]:
        upload = POLICY.accept(stream, "a.odt")
        assert upload.format == ODT
        assert upload.file.read(10) + upload.file.read() == document
        assert upload.file.seek(0, os.SEEK_END) == len(document)
    assert inspect(Once(document)).file.read() == document
    assert identify(Once(document)) == ODT


@pytest.mark.parametrize("size", [0, 1, 8191, 8192, 8193, 1 << 20, (1 << 20) + 1])
def test_each_boundary_of_the_spool(size):
    text = (b"some words\n" * (size // 11 + 1))[:size]
    found = inspect(Once(text), limit=size)
    assert (found, found.file.read()) == (inspect(text), text)


def test_a_refusal_leaves_the_rest_unread(document, program_file):
    for data, name in (program_file, "a.txt"), (b"words\n" * 500_000, "a.exe"):
        stream = Once(data)
        with pytest.raises(Refused) as refusal:
            POLICY.accept(stream, name, limit=100_000)
        assert stream.file.tell() <= 16_384
        assert not refusal.value.file.seekable()
        assert refusal.value.file.read() == data


def test_a_pipe_that_stays_open_is_refused(program_file):
    reader, writer = os.pipe()
    with os.fdopen(reader, "rb") as pipe, ThreadPoolExecutor() as pool:
        with os.fdopen(writer, "wb", buffering=0) as sender:
            decision = pool.submit(POLICY.accept, pipe)
            sender.write(program_file[:10_000])
            refused = decision.exception(timeout=60)
            sender.write(b"the rest")
        assert refused.file.read() == program_file[:10_000] + b"the rest"


def test_a_member_of_a_streamed_archive(document):
    packed, member = io.BytesIO(), tarfile.TarInfo("a.odt")
    member.size = len(document)
    with tarfile.open(fileobj=packed, mode="w") as archive:
        archive.addfile(member, io.BytesIO(document))
    with tarfile.open(fileobj=Once(packed.getvalue()), mode="r|") as archive:
        upload = POLICY.accept(archive.extractfile(archive.next()))
        assert upload.file.read() == document


def test_the_limit_is_named_and_loses_nothing(document):
    for limit in 0, 100, len(document) - 1:
        stream = Once(document)
        with pytest.raises(TooLarge, match=f"limit of {limit} bytes") as error:
            POLICY.accept(stream, limit=limit)
        assert stream.file.tell() == limit + 1
        assert error.value.file.read() == document
    assert str(pickle.loads(pickle.dumps(error.value))) == str(error.value)
    assert POLICY.accept(io.BytesIO(document), limit=0).format == ODT


@pytest.mark.parametrize("most", [0, 1, 5000, 20_000, (1 << 20) + 1])
def test_max_bytes_holds_for_every_source(most, tmp_path):
    policy = Policy([".txt"], max_bytes=most)

    def accept_async(source, **options):
        return asyncio.run(policy.accept_async(source, **options))

    def calls(text):
        (path := tmp_path / "a").write_bytes(text)
        with path.open("rb") as file:
            files = file, io.BytesIO(text), Counted(text), Once(text), [text]
            for source in text, bytearray(text), path, *files:
                yield partial(policy.accept, source)
        for source in text, AsyncOnce(text), chunks_of(text), AsyncSeekable(text):
            yield partial(accept_async, source)
        yield partial(policy.accept, [text], limit=most)

    words = b"some words\n" * 300_000
    assert all(call().file_name == "upload.txt" for call in calls(words[:most]))
    for call in chain(calls(words[: most + 1]), calls(words)):
        with pytest.raises(Refused) as refusal:
            call()
        assert (refusal.value.reason, refusal.value.limit) == ("too-large", most)


@pytest.mark.parametrize("most", [0, 5000, 20_000, (1 << 20) + 1])
def test_a_stream_is_read_no_further_than_max_bytes(most):
    policy, words = Policy([".txt"], max_bytes=most), b"some words\n" * 300_000
    with pytest.raises(Refused) as refusal:
        policy.accept(stream := Once(words))
    assert stream.file.tell() == most + 1
    assert refusal.value.file.read() == words
    with pytest.raises(Refused):
        asyncio.run(policy.accept_async(stream := AsyncOnce(words)))
    assert stream.file.tell() == most + 1


def test_a_long_stream_goes_to_a_file_that_is_closed_with_its_result(monkeypatch):
    made, make = [], tempfile.TemporaryFile
    monkeypatch.setattr(
        tempfile, "TemporaryFile", lambda: made.append(make()) or made[-1]
    )
    POLICY.accept([b"words\n"] * 1000)
    assert not made
    gc.disable()
    tracemalloc.start()
    try:
        upload = POLICY.accept([b"words\n" * 10_000] * 1000)
        assert tracemalloc.get_traced_memory()[1] < 4 << 20
        assert not made[0].closed
        del upload
        assert made[0].closed
    finally:
        tracemalloc.stop()
        gc.enable()


@pytest.mark.parametrize(
    "make",
    [
        io.BytesIO,
        Counted,
        tempfile.TemporaryFile,
        tempfile.NamedTemporaryFile,
        partial(tempfile.TemporaryFile, buffering=0),
        partial(tempfile.SpooledTemporaryFile, 100),
    ],
)
def test_a_file_is_left_where_it_stood_and_given_back_from_its_start(make, document):
    for data in b"", b"Hello", document:
        with make() as file:
            # The last bytes stay in the file's buffer.
            file.write(data[:-3])
            file.write(data[-3:])
            assert inspect(file) == inspect(data) and file.tell() == len(data)
            file.seek(2)
            upload = POLICY.accept(file)
            assert file.tell() == 2
            assert upload.file is file and file.read() == data
        with pytest.raises(ValueError, match="closed file"):
            POLICY.accept(file)


def test_reads_are_few(document, many_entries):
    for data, most in (document, 4), (b"words\n" * 500_000, 5), (many_entries, 12):
        file = Counted(data)
        assert inspect(file) == inspect(data)
        assert file.reads <= most
    file = Counted(document)
    assert identify(file) == ODT and file.total < 500_000


def test_no_more_than_twice_a_file_is_fetched():
    for data in false_end_records():
        file = Counted(data)
        assert inspect(file) == inspect(data)
        assert file.total <= 2 * len(data)


def test_a_file_that_refuses_to_seek_is_a_stream_unless_it_lost_bytes(document):
    class Refusing(io.BytesIO):
        loses = 0

        def seek(self, *_):
            self.read(self.loses)
            raise io.UnsupportedOperation("mine")

    assert POLICY.accept(Refusing(document)).file.read() == document
    Refusing.loses = 1
    with pytest.raises(io.UnsupportedOperation, match="mine"):
        POLICY.accept(Refusing(document))


@pytest.mark.skipif(os.name != "posix", reason="needs named pipes")
def test_the_path_of_a_named_pipe_is_an_error_at_once(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    for call in identify, inspect, POLICY.accept:
        for source in path, str(path):
            with pytest.raises(OSError, match="not a regular file"):
                call(source)


def test_long_buffers(document):
    spread = memoryview(bytes(byte for it in document for byte in (it, 0)))[::2]
    for data in bytearray(document), memoryview(b"." + document)[1:], spread:
        upload = POLICY.accept(data)
        assert (upload.format, upload.file.read()) == (ODT, document)
    with pytest.raises(Refused), mmap.mmap(-1, len(document)) as mapped:
        mapped.write(document)
        Policy([".png"]).accept(mapped)


@pytest.mark.parametrize("base", [io.BytesIO, Once])
@pytest.mark.parametrize("kind", [LookupError, InterruptedError, KeyboardInterrupt])
def test_an_exception_of_the_source_comes_through(base, kind, document):
    class Failing(base):
        left = 1

        def read(self, size):
            if not self.left:
                raise kind("mine")
            self.left -= 1
            return super().read(size)

    with pytest.raises(kind, match="mine"):
        POLICY.accept(Failing(document))


def test_an_async_stream_gives_every_byte_back(document, program_file):
    async def main():
        for make in AsyncOnce, chunks_of:
            file = (await POLICY.accept_async(make(document))).file
            assert await file.read(10) + await file.read() == document
            file = (await inspect_async(make(document))).file
            assert b"".join([chunk async for chunk in file]) == document
            with pytest.raises(Refused) as refusal:
                await POLICY.accept_async(make(program_file), limit=100_000)
            assert await refusal.value.file.read() == program_file
            with pytest.raises(TooLarge) as error:
                await POLICY.accept_async(make(document), limit=2_000_000)
            assert await error.value.file.read() == document
        for source in document, io.BytesIO(document), Once(document):
            assert (await POLICY.accept_async(source)).file.read() == document

    asyncio.run(main())


def test_slow_senders_hold_no_thread_and_can_be_cancelled(document):
    async def main():
        waiting = asyncio.Semaphore(0)

        async def stalled():
            yield document[:20_000]
            waiting.release()
            await asyncio.Event().wait()

        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(1))
        threads = threading.active_count()
        slow = [asyncio.create_task(POLICY.accept_async(stalled())) for _ in range(500)]
        for _ in slow:
            await waiting.acquire()
        assert threading.active_count() <= threads + 1
        assert (await POLICY.accept_async(document)).format == ODT
        for task in slow:
            task.cancel()
        await asyncio.wait(slow)
        assert all(task.cancelled() for task in slow)

    asyncio.run(asyncio.wait_for(main(), 120))


def test_a_cancelled_read_of_an_async_file_ends_its_thread():
    class Stalled(io.BytesIO):
        async def read(self, _):
            await asyncio.Event().wait()

    with pytest.raises(TimeoutError):
        asyncio.run(asyncio.wait_for(POLICY.accept_async(Stalled(b"Hello")), 0.1))
    for thread in threading.enumerate():
        if thread.name.startswith("mime-sniff"):
            thread.join(60)
            assert not thread.is_alive()


def test_an_async_refusal_waits_for_no_more_than_the_start(program_file):
    async def stalled():
        yield program_file[:10_000]
        await asyncio.Event().wait()

    with pytest.raises(Refused):
        asyncio.run(asyncio.wait_for(POLICY.accept_async(stalled()), 120))


@pytest.mark.parametrize("size", [0, 1, 8192, 20_000, (1 << 20) + 1])
def test_an_async_stream_may_be_as_long_as_its_limit(size):
    text = (b"some words\n" * (size // 11 + 1))[:size]
    assert asyncio.run(inspect_async(AsyncOnce(text), limit=size)) == inspect(text)


def test_an_exception_of_an_async_source_comes_through(document):
    async def failing():
        yield document[:20_000]
        raise LookupError("mine")

    with pytest.raises(LookupError, match="mine"):
        asyncio.run(POLICY.accept_async(failing()))
    with pytest.raises(TypeError, match="use accept_async"):
        POLICY.accept(AsyncOnce(document))
