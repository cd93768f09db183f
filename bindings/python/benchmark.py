"""The installed package against xtractmime and python-magic, on the corpus.

`accept` runs on real files, in uploads/honest of the outside files.
"""

import json
import os
import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import product, starmap
from pathlib import Path

import magic
import mime_sniff
from xtractmime import extract_mime

PROJECT = Path(__file__).parent / "../.."
CORPUS = PROJECT / "tests/data/corpus"
SHARED = PROJECT / os.environ.get("MIME_SNIFF_SHARED", "../shared")
ROUNDS = 15
ENTRIES = json.loads((CORPUS / "manifest.json").read_text())
FILES = [(CORPUS / entry["file"]).read_bytes() for entry in ENTRIES]
TRUE_TYPES = [entry["format"].encode() for entry in ENTRIES]
USUAL_TYPES = (PROJECT / "benches/content-types.txt").read_bytes().splitlines()
# What servers send when they do not know better, under which a body is sniffed.
VAGUE_TYPES = [b"", b"text/plain", b"application/unknown", b"image/jpeg", b"video/mp4"]

Pass = Callable[[], list[object]]


def nanoseconds(one_pass: Pass) -> float:
    """Of CPU time, which other work on the machine changes less than the clock's."""
    start, calls = time.process_time(), 0
    while (elapsed := time.process_time() - start) < 0.05:
        calls += len(one_pass())
    return elapsed * 1e9 / calls


def essence(answer: object) -> str:
    text = answer.decode() if isinstance(answer, bytes) else str(answer)
    return text.partition(";")[0].lower()


def compare(name: str, ours: Pass, theirs: Pass) -> None:
    """The two take turns, so that a change in the machine's load falls on both."""
    rounds = [(nanoseconds(ours), nanoseconds(theirs)) for _ in range(ROUNDS)]
    fast, slow = sorted(rounds, key=lambda pair: pair[1] / pair[0])[ROUNDS // 2]
    agree = [essence(a) == essence(b) for a, b in zip(ours(), theirs(), strict=True)]
    print(
        f"{name}: {slow / fast:.0f} times faster ({fast:.0f} ns against {slow:.0f}); "
        f"{sum(agree)} of {len(agree)} answers are the same"
    )


def compare_compute(name: str, pairs: Iterable[tuple[bytes, bytes]]) -> None:
    compute, responses = mime_sniff.compute, list(pairs)
    compare(
        f"compute against xtractmime, {name}",
        lambda: [compute(file, label) for file, label in responses],
        lambda: [extract_mime(file, content_types=(it,)) for file, it in responses],
    )


def compare_accept(from_buffer: Callable[[bytes], str]) -> None:
    """The list names each file's format, since a refusal for that would read less."""
    lines = (SHARED / "uploads/honest.jsonl").read_bytes().splitlines()
    uploads = [
        (
            (SHARED / "uploads" / entry["file"]).read_bytes(),
            entry["name"],
            next(iter(entry["sent_as"]), None),
        )
        for entry in map(json.loads, lines)
    ]
    policy = mime_sniff.Policy({mime_sniff.identify(file) for file, _, _ in uploads})

    def verdict(file: bytes, name: str, claimed: str | None) -> object:
        try:
            return policy.accept(file, name, claimed).format
        except mime_sniff.Refused as refused:
            return refused.format

    def with_headers(file: bytes, name: str, claimed: str | None) -> object:
        try:
            upload = policy.accept(file, name, claimed)
        except mime_sniff.Refused as refused:
            return refused.format
        return upload.file_name and upload.headers and upload.format

    for title, decide in ("accept", verdict), ("accept and headers", with_headers):
        compare(
            f"{title} against python-magic, {len(uploads)} real files",
            partial(lambda it: list(starmap(it, uploads)), decide),
            lambda: [from_buffer(file) for file, _, _ in uploads],
        )


def main() -> None:
    sniff, identify = mime_sniff.sniff, mime_sniff.identify
    from_buffer = magic.Magic(mime=True).from_buffer
    if [sniff(file) for file in FILES] != [entry["standard"] for entry in ENTRIES]:
        raise SystemExit("sniff does not give the standard's answers")
    compare(
        "sniff against xtractmime",
        lambda: [sniff(file) for file in FILES],
        lambda: [extract_mime(file) for file in FILES],
    )
    compare_compute("every file under each usual type", product(FILES, USUAL_TYPES))
    compare_compute("every file under each vague type", product(FILES, VAGUE_TYPES))
    compare_compute(
        "each file under its true type", zip(FILES, TRUE_TYPES, strict=True)
    )
    compare(
        "identify against python-magic",
        lambda: [identify(file) for file in FILES],
        lambda: [from_buffer(file) for file in FILES],
    )
    compare_accept(from_buffer)


if __name__ == "__main__":
    main()
