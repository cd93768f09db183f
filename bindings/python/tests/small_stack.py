"""Calls every entry point on threads with this many bytes of stack."""

import asyncio
import contextlib
import io
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import mime_sniff
from program import CASES, PROJECT

FOLDER = Path(sys.argv[2])
# A row that far in makes the reader's buffer as large as it can be.
FAR_ROW = """format = 1
[[formats]]
name = "application/x-far"
description = "far"
[[formats.row]]
id = "far"
pattern = "@60000 'FAR'"
"""
PROFILE = "format = 1\nextends = 'identify'\nformats = 'own.toml'\nwindow = 65535"


async def chunks(data):
    yield data


def examine(path, tables, policy):
    data = path.read_bytes()
    for source in lambda: data, lambda: path, lambda: io.BytesIO(data), lambda: [data]:
        tables.identify(source()).refine("text/csv", "a.md").check("a/b", "a.md")
        tables.inspect(source()).serving_headers("a")
        with contextlib.suppress(mime_sniff.Refused):
            upload = policy.accept(source(), "a", "text/plain")
            assert upload.headers and upload.preview_headers
    with contextlib.suppress(mime_sniff.Refused):
        asyncio.run(policy.accept_async(chunks(data)))
    asyncio.run(tables.inspect_async(path))
    tables.sniff(data)
    tables.compute(data, "image/png")


def main():
    (FOLDER / "profile.toml").write_text(PROFILE)
    (FOLDER / "own.toml").write_text(FAR_ROW)
    own = mime_sniff.Tables(FOLDER)
    assert own.identify(bytes(60_000) + b"FAR") == "application/x-far"
    allow = ["*/*", ".pdf", ".docx", ".xlsx", ".odt", ".epub", ".svg", ".doc"]
    policies = mime_sniff.Policy(allow), mime_sniff.Policy(allow, tables=own)
    samples = (PROJECT / "tests/data/files").iterdir()
    for path in [FOLDER / "document", *samples, *(case.path for case in CASES)]:
        examine(path, mime_sniff, policies[0])
        examine(path, own, policies[1])
        for data in path.read_bytes(), bytearray(path.read_bytes()):
            mime_sniff.audit(data, {"Content-Type": "text/plain"})
            mime_sniff.sniff(data, profile="extended")
    return mime_sniff.parse("a/b;c=d").parameters


threading.stack_size(int(sys.argv[1]))
with ThreadPoolExecutor() as pool:
    pool.submit(main).result()
print("done")
