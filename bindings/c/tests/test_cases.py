"""Every case of the upload decision, through the library and through the program."""

import io
import shutil
import subprocess
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from ctypes import c_char_p, memmove
from itertools import takewhile

import program
import pytest
from library import Header, ReadAt, Verdict, freed, library

every_case = pytest.mark.parametrize("case", program.CASES, ids=lambda it: it.path.name)


def encoded(text):
    return None if text is None else text.encode()


def plain(value):
    return value.decode() if isinstance(value, bytes) else value


def strings(pointer):
    return [it.decode() for it in takewhile(bool, pointer)]


def pairs(headers):
    return [[it.name.decode(), it.value.decode()] for it in headers.at[: headers.count]]


def listed(entries):
    return (c_char_p * (len(entries) + 1))(*map(encoded, entries))


def policy_of(*lists):
    return freed(library.mime_sniff_policy(*map(listed, lists), None, 0))


def through_callback(data, reads):
    def read_at(_, offset, buffer, size):
        reads.append((offset, size))
        memmove(buffer, chunk := data[offset : offset + size], len(chunk))
        return len(chunk)

    return ReadAt(read_at), None, len(data)


def both_forms(name, case):
    data = case.path.read_bytes()
    yield getattr(library, name), (data, len(data))
    yield getattr(library, f"{name}_at"), through_callback(data, [])


def size(result):
    return {"width": result.width or None, "height": result.height or None}


def decision(upload):
    """In the program's words."""
    if not upload.accepted:
        assert not (upload.file_name or upload.headers.count or upload.findings[0])
        said = {"reason": plain(upload.reason), "message": plain(upload.message)}
        return {"type": plain(upload.format), "cause": plain(upload.cause)} | said
    assert not (upload.reason or upload.message or upload.cause or upload.limit)
    return size(upload) | {
        "type": plain(upload.format),
        "file_name": plain(upload.file_name),
        "headers": pairs(upload.headers),
        "preview_headers": pairs(upload.preview_headers),
        "findings": strings(upload.findings),
        "charset": plain(upload.charset),
    }


@every_case
@pytest.mark.parametrize(
    ("permit", "refuse"), [([], []), (["code", "unread"], ["animated"])]
)
def test_accept(case, permit, refuse):
    options = [f"--permit={it}" for it in permit] + [f"--refuse={it}" for it in refuse]
    claim = encoded(case.name), encoded(case.claimed)
    with policy_of(case.allow, permit, refuse) as policy:
        for accept, file in both_forms("mime_sniff_accept", case):
            with freed(accept(policy, *file, *claim)) as upload:
                assert decision(upload.contents) == program.accept(case, *options)


def test_cases_that_state_their_answer():
    for row, data in program.decisions():
        claim = encoded(row["name"]), encoded(row["claimed"])
        with (
            policy_of(row["allow"], [], []) as policy,
            freed(library.mime_sniff_accept(policy, data, len(data), *claim)) as it,
        ):
            upload = it.contents
            assert upload.accepted == row["accept"], row
            assert upload.accepted or plain(upload.reason) in row["reason"], row
            if "charsets" in row:
                assert plain(upload.charset) in row["charsets"], row


@pytest.mark.skipif(not shutil.which("iconv"), reason="needs iconv")
def test_iconv_reads_what_browsers_read():
    """What iconv calls Shift_JIS has no circled digits."""
    text = "①これは日本語の文章です。表計算ソフトで保存しました。"
    data = text.encode("cp932")
    with (
        policy_of([".txt"], [], []) as policy,
        freed(library.mime_sniff_accept(policy, data, len(data), None, None)) as upload,
        freed(library.mime_sniff_inspect(data, len(data))) as found,
    ):
        for result in upload.contents, found.contents:
            assert result.charset == b"Shift_JIS"
            command = ["iconv", "-f", plain(result.iconv_charset), "-t", "UTF-8"]
            assert subprocess.check_output(command, input=data) == text.encode()


@every_case
def test_inspect(case):
    expected, claim = (
        program.identify(case),
        (encoded(case.claimed), encoded(case.name)),
    )
    for identify, file in both_forms("mime_sniff_identify", case):
        assert plain(identify(*file)) == expected["type"]
    for inspect, file in both_forms("mime_sniff_inspect", case):
        with freed(inspect(*file)) as found:
            name, charset = found.contents.format, found.contents.charset
            findings = strings(found.contents.findings)
            details = size(found.contents) | {"cause": plain(found.contents.cause)}
        with (
            freed(library.mime_sniff_format(name)) as record,
            freed(library.mime_sniff_serving_headers(name, charset, None)) as headers,
        ):
            assert expected == details | {
                "type": plain(record.contents.name),
                "description": plain(record.contents.description),
                "extensions": strings(record.contents.extensions),
                "can_run_code": record.contents.can_run_code,
                "findings": findings,
                "charset": plain(charset),
                "agreement": plain(library.mime_sniff_check(name, *claim)),
                "refined": plain(library.mime_sniff_refine(name, *claim)),
                "serving_headers": pairs(headers.contents),
            }


@every_case
def test_audit(case):
    data = case.path.read_bytes()
    for request in program.requests(case):
        lines, url, destination, cross_origin = request
        headers = (Header * len(lines))(*(tuple(map(encoded, it)) for it in lines))
        arguments = (
            headers,
            len(lines),
            encoded(url),
            encoded(destination),
            cross_origin,
        )
        with freed(
            library.mime_sniff_audit(data, len(data), *arguments, None, 0)
        ) as it:
            audit = it.contents
            found = {"is_active": audit.is_active}
            found["safe_headers"] = pairs(audit.safe_headers)
            for verdict in audit.verdicts[: audit.count]:
                fields = {n: plain(getattr(verdict, n)) for n, _ in Verdict._fields_}
                found[fields.pop("engine")] = fields
        assert found == program.audit(case, *request)


def test_every_case_on_a_small_stack():
    """A failure is a crash. Python's own frames take some of the 64 KiB."""
    before = threading.stack_size(64 << 10)
    try:
        with ThreadPoolExecutor(1) as pool:
            for case in program.CASES:
                pool.submit(call_everything, case).result()
    finally:
        threading.stack_size(before)


def call_everything(case):
    data = case.path.read_bytes()
    assert library.mime_sniff_identify_file(bytes(case.path), None)
    for identify, file in both_forms("mime_sniff_identify", case):
        assert identify(*file)
    for inspect, file in both_forms("mime_sniff_inspect", case):
        with freed(inspect(*file)) as found:
            name = found.contents.format
    with policy_of([name.decode()], [], []) as policy:
        for accept, file in both_forms("mime_sniff_accept", case):
            library.mime_sniff_free(accept(policy, *file, None, None))
    request = None, 0, None, None, False, None, 0
    library.mime_sniff_free(library.mime_sniff_audit(data, len(data), *request))
    library.mime_sniff_free(library.mime_sniff_serving_headers(name, None, b"a"))


@pytest.mark.parametrize(
    ("entries", "size", "most"), [(3, 1 << 20, 4), (70_000, 5, 12)]
)
def test_reads_are_few_and_within_the_file(entries, size, most):
    file, reads = io.BytesIO(), []
    with zipfile.ZipFile(file, "w") as archive:
        for number in range(entries):
            archive.writestr(f"folder/file-{number}.txt", bytes(size))
    data = file.getvalue()
    with freed(library.mime_sniff_inspect_at(*through_callback(data, reads))) as found:
        assert found.contents.format == b"application/zip"
    assert len(reads) <= most and max(map(sum, reads)) <= len(data)


def test_no_more_than_twice_a_file_is_fetched():
    for data in program.false_end_records():
        file = through_callback(data, reads := [])
        with freed(library.mime_sniff_inspect_at(*file)) as found:
            assert found.contents.format == b"image/png"
        assert sum(size for _, size in reads) <= 2 * len(data)


def test_a_file_that_ends_before_its_length_is_a_failure():
    read_at, context, size = through_callback(b"Hello", [])
    assert library.mime_sniff_identify_at(read_at, context, size + 1) is None
