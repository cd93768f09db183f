"""The web-platform-tests vectors and the corpus, through the installed package."""

import json
import os
from pathlib import Path

import mime_sniff

PROJECT = Path(os.environ["PROJECT"])
SHARED = PROJECT / os.environ.get("MIME_SNIFF_SHARED", "../shared")


def vectors(name):
    cases = json.loads((SHARED / "wpt" / name).read_bytes())
    return [case for case in cases if isinstance(case, dict)]


def serialized(text):
    try:
        return str(mime_sniff.parse(text))
    except ValueError:
        return None


def test_the_package_is_not_the_checkout():
    assert not Path(mime_sniff.__file__).is_relative_to(PROJECT)


def test_parsing_and_serializing():
    cases = vectors("mime-types.json") + vectors("generated-mime-types.json")
    assert len(cases) == 955
    for case in cases:
        forms = [case["input"]]
        if all(ord(c) < 256 for c in case["input"]):
            forms.append(case["input"].encode("latin-1"))
        for text in forms:
            assert serialized(text) == case["output"], case
            assert mime_sniff.compute(b"", text, context="script") == case["output"]


def test_minimizing():
    cases = vectors("mime-types-minimized.json")
    assert len(cases) == 32
    for case in cases:
        parsed = mime_sniff.parse(case["input"])
        supported = parsed.essence in ("text/html", "image/png")
        assert (parsed.minimize(supported) or "") == case["output"], case


def test_groups():
    cases = vectors("mime-groups.json")
    names = [name for name in dir(mime_sniff.MimeType) if name.startswith("is_")]
    wrong = []
    for case in cases:
        parsed = mime_sniff.parse(case["input"])
        found = {name[3:].replace("_", " ") for name in names if getattr(parsed, name)}
        if found != {group.lower().replace("-", " ") for group in case["groups"]}:
            wrong.append(parsed.essence)
    # The standard has since corrected this essence to `font-otf`.
    assert (len(cases), wrong) == (146, ["application/font-off"] * 2)


def test_unknown_types():
    cases = vectors("unknown-mime-types.json")
    answers = [mime_sniff.sniff(bytes.fromhex(case["payload"])) for case in cases]
    wrong = [i for i, it in enumerate(cases) if answers[i] != it["expected_mime_type"]]
    # These two end right after `webm`, where the standard wants one more byte.
    assert (len(cases), wrong) == (79, [23, 24])


def test_corpus():
    folder = PROJECT / "tests/data/corpus"
    entries = json.loads((folder / "manifest.json").read_bytes())
    assert len(entries) == 126
    for entry in entries:
        data = (folder / entry["file"]).read_bytes()
        assert mime_sniff.sniff(data) == mime_sniff.compute(data) == entry["standard"]


def test_whole_files():
    lines = (PROJECT / "tests/data/files.jsonl").read_bytes().splitlines()
    assert len(lines) > 40
    for entry in map(json.loads, lines):
        path = PROJECT / "tests/data" / entry["file"]
        with path.open("rb") as file:
            found = {mime_sniff.identify(it) for it in (path.read_bytes(), path, file)}
        assert len(found) == 1
        assert found.pop() in [entry["format"], *entry["also"]], entry
