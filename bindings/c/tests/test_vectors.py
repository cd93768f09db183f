"""The web-platform-tests vectors and the corpus, through the installed library."""

import json
import os
from ctypes import create_string_buffer
from pathlib import Path

from library import library

PROJECT = Path(os.environ["PROJECT"])
SHARED = PROJECT / os.environ.get("MIME_SNIFF_SHARED", "../shared")


def sniff(data):
    return library.mime_sniff(data, len(data)).decode()


def compute(data, content_type, context=None, no_sniff=False):
    out = create_string_buffer(4096)
    arguments = data, len(data), content_type, no_sniff, context
    length = library.mime_sniff_compute(*arguments, out, len(out))
    assert length == len(out.value)
    return out.value.decode("latin-1") or None


def vectors(name):
    cases = json.loads((SHARED / "wpt" / name).read_text())
    return [case for case in cases if isinstance(case, dict)]


def test_parsing_and_serializing():
    cases = vectors("mime-types.json") + vectors("generated-mime-types.json")
    # A C string holds no NUL, and a header nothing above U+00FF.
    cases = [it for it in cases if all(0 < ord(c) < 256 for c in it["input"])]
    assert len(cases) > 940
    for case in cases:
        header = case["input"].encode("latin-1")
        assert compute(b"", header, b"script") == case["output"], case


def test_unknown_types():
    cases = vectors("unknown-mime-types.json")
    answers = [sniff(bytes.fromhex(case["payload"])) for case in cases]
    wrong = [i for i, it in enumerate(cases) if answers[i] != it["expected_mime_type"]]
    # These two end right after `webm`, where the standard wants one more byte.
    assert (len(cases), wrong) == (79, [23, 24])


def test_corpus():
    folder = PROJECT / "tests/data/corpus"
    entries = json.loads((folder / "manifest.json").read_text())
    assert len(entries) == 126
    for entry in entries:
        data = (folder / entry["file"]).read_bytes()
        assert sniff(data) == compute(data, None) == entry["standard"]
        assert compute(data, b"image/x", no_sniff=True) == "image/x"


def test_whole_files():
    lines = (PROJECT / "tests/data/files.jsonl").read_text().splitlines()
    assert len(lines) > 40
    for entry in map(json.loads, lines):
        path = PROJECT / "tests/data" / entry["file"]
        data = path.read_bytes()
        found = library.mime_sniff_identify(data, len(data))
        assert found == library.mime_sniff_identify_file(bytes(path), None)
        assert found.decode() in [entry["format"], *entry.get("also", [])], entry
