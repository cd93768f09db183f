"""The examples, and the sources that frameworks have. Every server is on loopback."""

import asyncio
import bz2
import gzip
import importlib
import io
import lzma
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import aiofiles
import aiohttp.web
import anyio
import boto3
import fsspec
import httpx
import pytest
from aiohttp.test_utils import TestClient as AiohttpClient
from aiohttp.test_utils import TestServer as AiohttpServer
from botocore.config import Config
from django.core.files import File as DjangoFile
from fastapi import FastAPI
from fastapi.testclient import TestClient
from flask import Flask
from mime_sniff import Policy, Refused
from program import FOLDER, GIF, PROJECT
from starlette.datastructures import UploadFile

POLICY = Policy([".odt", ".zip"])


class Store(BaseHTTPRequestHandler):
    """As much of S3 as reading takes."""

    def do_HEAD(self):
        data, status = self.server.objects[self.path], 200
        if span := self.headers["Range"]:
            first, last = map(int, span.removeprefix("bytes=").split("-"))
            data, status = data[first : last + 1], 206
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("ETag", '"1"')
        self.end_headers()
        return data

    def do_GET(self):
        data = self.do_HEAD()
        self.server.sent.append(len(data))
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def store(document, program_file, many_entries):
    with ThreadingHTTPServer(("127.0.0.1", 0), Store) as server:
        files = {"document": document, "program": program_file, "many": many_entries}
        server.objects = {f"/bucket/{key}": data for key, data in files.items()}
        server.url, server.sent = f"http://127.0.0.1:{server.server_port}", []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def client(store, monkeypatch, tmp_path):
    """It reads no settings, and looks for no credentials."""
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    for name in "AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE":
        monkeypatch.setenv(name, str(tmp_path / "absent"))
    session = boto3.Session("dummy", "dummy", region_name="us-east-1")
    config = Config(s3={"addressing_style": "path"}, proxies={})
    return session.client("s3", endpoint_url=store.url, config=config)


@pytest.fixture
def example(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(PROJECT / "bindings/python/examples")
    monkeypatch.setenv("UPLOADS", str(tmp_path))
    return importlib.import_module


def test_the_example_of_ranged_reads(example, store, client, document):
    accept = example("object_store").accept_object
    upload = accept(POLICY, client, "bucket", "document", "a.zip")
    assert upload.format.matches("application/vnd.oasis.opendocument.text")
    assert len(store.sent) <= 4 and sum(store.sent) < len(document) / 8
    assert upload.file.read() == document

    store.sent.clear()
    assert accept(POLICY, client, "bucket", "many").file_name == "upload.zip"
    assert len(store.sent) <= 12

    store.sent.clear()
    with pytest.raises(Refused):
        accept(POLICY, client, "bucket", "program")
    assert len(store.sent) == 1


def test_a_client_has_room_to_run_below_us_on_a_small_stack(example, client):
    accept = example("object_store").accept_object
    before = threading.stack_size(64 << 10)
    try:
        with ThreadPoolExecutor() as pool:
            assert pool.submit(accept, POLICY, client, "bucket", "document").result()
    finally:
        threading.stack_size(before)


def test_responses_of_boto_and_urllib(store, client, document, program_file):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for get in (
        lambda key: client.get_object(Bucket="bucket", Key=key)["Body"],
        lambda key: opener.open(f"{store.url}/bucket/{key}"),
    ):
        assert POLICY.accept(get("document")).file.read() == document
        with pytest.raises(Refused) as refusal:
            POLICY.accept(get("program"), limit=100_000)
        assert refusal.value.file.read() == program_file


def test_the_fastapi_example(example, document, program_file):
    web = TestClient(example("fastapi_uploads").app)
    picture = (FOLDER / "cases/animated-1").read_bytes()
    for data, name in (document, "a_php.odt"), (picture, "a_php.gif"):
        sent = "a.php.odt"
        form = web.post("/files", files={"file": (f"../{sent}", data, "image/png")})
        for answer in form, web.put(f"/files/{sent}", content=data):
            assert (answer.status_code, answer.json()["name"]) == (201, name)
            served = web.get(answer.json()["url"])
            assert served.content == data
            assert served.headers["Content-Type"] == answer.json()["type"]
            assert served.headers["X-Content-Type-Options"] == "nosniff"
    answer = web.post("/files", files={"file": ("a.png", program_file)})
    assert (answer.status_code, answer.json()["reason"]) == (415, "not-allowed")
    assert web.put("/files/a.txt", content=b"words\n" * 4_000_000).status_code == 413


def run_snippet(heading, **names):
    """Runs the first block of code under a heading of the README."""
    readme = (PROJECT / "bindings/python/README.md").read_text("utf-8")
    exec(
        readme.split(f"# {heading}\n")[1].split("```")[1].removeprefix("python"), names
    )


@pytest.mark.parametrize("framework", [Flask, FastAPI])
def test_the_readmes_snippets(framework, tmp_path):
    policy = Policy(["web-image", ".txt"], max_bytes=10**6)
    app = Flask("site") if framework is Flask else FastAPI()
    run_snippet(framework.__name__, app=app, policy=policy, folder=tmp_path, headers={})
    if framework is Flask:
        web = httpx.Client(transport=httpx.WSGITransport(app), base_url="http://site")
    else:
        web = TestClient(app)
    for data in GIF, b"words\n" * 100_000:
        expected = policy.accept(data, "a.php.png")
        answer = web.post("/files", files={"file": ("a.php.png", data)}).json()
        served = web.get(answer["url"])
        assert (answer["name"], served.content) == (expected.file_name, data)
        for name, value in expected.headers.items():
            assert served.headers.get_list(name) == [value]
    answer = web.post("/files", files={"file": ("a.txt", bytes(10**6 + 1))})
    assert (answer.status_code, answer.json()["reason"]) == (400, "too-large")


def test_starlettes_upload_with_and_without_asyncio(document):
    file = UploadFile(io.BytesIO(document))
    assert POLICY.accept(file).file.read() == document

    async def main():
        return await (await POLICY.accept_async(file)).file.read()

    assert asyncio.run(main()) == document


def test_async_files_that_need_the_loops_only_thread(tmp_path, document):
    async def accept(opening):
        file = await opening
        await file.seek(7)
        upload = await POLICY.accept_async(file, limit=0)
        assert await file.tell() == 7
        assert await upload.file.read() == document
        await getattr(file, "aclose", file.close)()

    async def main():
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(1))
        ways = [aiofiles.open, anyio.open_file] * 3
        await asyncio.gather(*(accept(way(tmp_path / "a", "rb")) for way in ways))

    (tmp_path / "a").write_bytes(document)
    asyncio.run(asyncio.wait_for(main(), 120))


def test_a_gzip_file_over_a_response(store, document):
    store.objects["/packed"] = packed = gzip.compress(document, 1)
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for wrap in (lambda it: it), io.BufferedReader, DjangoFile:
        with opener.open(f"{store.url}/packed") as response:
            file = wrap(gzip.GzipFile(fileobj=response))
            assert POLICY.accept(file).file.read() == document
    seekable = gzip.GzipFile(fileobj=io.BytesIO(packed))
    assert POLICY.accept(seekable, limit=0).file.read() == document


def test_fsspecs_http_files(store, document):
    store.objects["/gzip"] = gzip.compress(document, 1)
    store.objects["/xz"] = lzma.compress(document, preset=0)
    store.objects["/bz2"] = bz2.compress(document, 1)
    url = f"{store.url}/bucket/document"
    files = fsspec.filesystem("http", skip_instance_cache=True)
    for block_size in 0, 1 << 16:
        with files.open(url, block_size=block_size) as file:
            assert POLICY.accept(file).file.read() == document
    for name, module in ("gzip", gzip), ("xz", lzma), ("bz2", bz2):
        with files.open(f"{store.url}/{name}", block_size=0) as file:
            assert POLICY.accept(module.open(file)).file.read() == document

    async def main():
        files = fsspec.filesystem("http", asynchronous=True, skip_instance_cache=True)
        async with await files.set_session(), await files.open_async(url) as file:
            return await (await POLICY.accept_async(file)).file.read()

    assert asyncio.run(main()) == document


def test_several_parts_of_aiohttp(document, program_file):
    taken = []

    async def take(request):
        async for part in await request.multipart():
            try:
                upload = await POLICY.accept_async(part, part.filename)
                taken.append(await upload.file.read())
            except Refused as refused:
                taken.append(refused.reason)
        return aiohttp.web.Response()

    async def main():
        app, form = aiohttp.web.Application(), aiohttp.FormData()
        app.router.add_post("/", take)
        for data in program_file, document, b"", b"Hello", document:
            form.add_field("file", io.BytesIO(data), filename="a")
        async with AiohttpClient(AiohttpServer(app, host="127.0.0.1")) as client:
            assert (await client.post("/", data=form)).status == 200

    asyncio.run(asyncio.wait_for(main(), 120))
    assert taken == ["not-allowed", document, "not-allowed", "not-allowed", document]
