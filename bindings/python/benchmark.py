"""The installed package against xtractmime and python-magic, on the corpus.

`accept` runs on real files, in uploads/honest of the outside files. Given paths, it
only compares `accept` on those files with `accept` on their bytes.
"""

import io
import json
import os
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from itertools import product, starmap
from pathlib import Path
from typing import Any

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


def median_pair(first: Pass, second: Pass) -> tuple[float, float]:
    """The two take turns, so that a change in the machine's load falls on both."""
    rounds = [(nanoseconds(first), nanoseconds(second)) for _ in range(ROUNDS)]
    return sorted(rounds, key=lambda pair: pair[1] / pair[0])[ROUNDS // 2]


def compare(name: str, ours: Pass, theirs: Pass) -> None:
    fast, slow = median_pair(ours, theirs)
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


def honest_uploads() -> list[Any]:
    lines = (SHARED / "uploads/honest.jsonl").read_bytes().splitlines()
    return list(map(json.loads, lines))


def compare_accept(from_buffer: Callable[[bytes], str]) -> None:
    """The list names each file's format, since a refusal for that would read less."""
    uploads = [
        (
            (SHARED / "uploads" / entry["file"]).read_bytes(),
            entry["name"],
            next(iter(entry["sent_as"]), None),
        )
        for entry in honest_uploads()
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


def compare_sources(paths: list[Path]) -> None:
    """Each file is open before the timing starts, and is in the system's cache."""
    contents = [path.read_bytes() for path in paths]
    policy = mime_sniff.Policy({mime_sniff.identify(data) for data in contents})

    def decide(file: Any) -> object:
        try:
            return policy.accept(file).format
        except mime_sniff.Refused as refused:
            return refused.format

    def on_bytes() -> list[object]:
        return list(map(decide, contents))

    def read_whole(file: Any) -> object:
        file.seek(0)
        return decide(file.read())

    with ExitStack() as stack:
        in_memory = list(map(io.BytesIO, contents))
        on_disk = [stack.enter_context(path.open("rb")) for path in paths]
        passes: dict[str, Pass] = {
            "a BytesIO": lambda: list(map(decide, in_memory)),
            "a file on disk": lambda: list(map(decide, on_disk)),
            "a file on disk, read whole first": lambda: list(map(read_whole, on_disk)),
        }
        for name, one_pass in passes.items():
            base, cost = median_pair(on_bytes, one_pass)
            print(
                f"accept on {name}, {len(paths)} files: {cost / base:.2f} times the "
                f"cost on bytes ({cost:.0f} ns against {base:.0f})"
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
    compare_sources([SHARED / "uploads" / entry["file"] for entry in honest_uploads()])


if __name__ == "__main__":
    if paths := sys.argv[1:]:
        compare_sources(list(map(Path, paths)))
    else:
        main()
