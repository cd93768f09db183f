"""The one file of cases, and what the program says of each. The C tests use it too."""

import gzip
import json
import os
import random
import struct
import subprocess
from functools import cache
from pathlib import Path
from typing import NamedTuple

PROJECT = Path(os.environ["PROJECT"])
PROGRAM = os.environ["MIME_SNIFF"]
FOLDER = PROJECT / "tests/data/uploads"
ENGINES = ["standard", "chromium", "firefox", "webkit"]
# A whole image of one pixel.
GIF = b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"


class Case(NamedTuple):
    path: Path
    name: str | None
    claimed: str | None
    allow: tuple[str, ...]


def case_of(line):
    row = json.loads(line)
    allow = tuple(row.get("allow", ["*/*"]))
    return Case(FOLDER / row["file"], row["name"], row["claimed"], allow)


CASES = [case_of(it) for it in (FOLDER / "cases.jsonl").read_bytes().splitlines()]
assert len(CASES) > 100
# These take the most stack.
DEEPEST = (PROJECT / "tests/data/decisions/files").glob("deepest-embedding-*")
CASES += [Case(path, None, None, (".doc", ".docx")) for path in sorted(DEEPEST)]


def decisions():
    """Cases that state their own answer, each with its file's bytes."""
    folder = PROJECT / "tests/data/decisions"
    for row in map(json.loads, (folder / "cases.jsonl").read_bytes().splitlines()):
        data = (folder / row["file"]).read_bytes()
        yield row, gzip.decompress(data) if row["file"].endswith(".gz") else data


def run(*arguments):
    command = [PROGRAM, *arguments, "--json"]
    done = subprocess.run(command, capture_output=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


def claim(case):
    claimed = [] if case.claimed is None else [f"--claimed={case.claimed}"]
    return [f"--name={case.name or ''}", *claimed]


@cache
def accept(case, *options):
    """A refused file is not read to its end, so a package has no findings for it."""
    allow = [f"--allow={entry}" for entry in case.allow]
    arguments = ["accept", case.path, *claim(case), *allow, *options]
    said = run(*arguments)
    if not said["accepted"]:
        keys = "type", "reason", "message"
        cause = said["cause"] if said["reason"] == "unread" else None
        return {key: said[key] for key in keys} | {"cause": cause}
    keys = "type", "file_name", "headers", "findings", "charset", "width", "height"
    preview = run(*arguments, "--preview")["headers"]
    return {key: said[key] for key in keys} | {"preview_headers": preview}


@cache
def identify(case):
    said = run("identify", case.path, *claim(case))
    # The packages do not give these.
    del said["path"], said["rule"]
    (name, content_type), *others = safe_headers(case)
    # An audit names only the charsets of Unicode.
    if said["charset"] and content_type.startswith("text/") and ";" not in content_type:
        content_type += f"; charset={said['charset']}"
    return said | {"serving_headers": [[name, content_type], *others]}


@cache
def safe_headers(case):
    """As a page, every body is active, and so the audit shows these."""
    return run("audit", case.path, "--content-type=text/html")["safe_headers"]


def requests(case):
    """Headers, a URL, a destination, and whether the page has another origin."""
    typed = [] if case.claimed is None else [("Content-Type", case.claimed)]
    yield typed, None, None, False
    yield [*typed, ("Content-Disposition", "attachment")], "/a.pdf", "document", False
    yield [*typed, ("X-Content-Type-Options", "nosniff")], None, "script", True


def audit(case, headers, url, destination, cross_origin):
    options = [f"--header={name}: {value}" for name, value in headers]
    options += [f"--url={url}"] * bool(url) + ["--cross-origin"] * cross_origin
    options += [f"--as={destination}"] * bool(destination)
    said = run("audit", case.path, *options)
    verdicts = {
        engine: {
            "type": said[engine]["type"],
            "rule": said[engine]["rule"],
            "loads_as": said[engine]["loads_as"],
            "is_active": said[engine]["active"],
            "depends_on_url": said[engine].get("depends_on_url", False),
            "runs_as_script": engine in said.get("runs_as_script", []),
            "may_open_after_download": said[engine].get(
                "may_open_after_download", False
            ),
        }
        for engine in ENGINES
    }
    return {"is_active": said["active"], "safe_headers": safe_headers(case)} | verdicts


def false_end_records():
    """Images of 51 MiB, with many records that might end a ZIP archive. Each names a
    directory: first so that ranges grow and are dropped in turn, and then at random."""
    image = (PROJECT / "tests/data/corpus/picture.png").read_bytes().ljust(51 << 20)
    cycle = [200, 336, 856, 2912, 11_112, 19_312, 27_512, 35_712, 43_912]
    for kibs in cycle * 320, random.Random(33).choices(range(51 << 10), k=2900):
        records = (struct.pack("<4s8xiI2x", b"PK\5\6", -1, it << 10) for it in kibs)
        yield b"".join([image, *records, b"x"])
