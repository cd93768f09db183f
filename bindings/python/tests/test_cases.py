"""Every case of the upload decision, through the package and through the program."""

import asyncio
import io
from dataclasses import asdict

import program
import pytest
from mime_sniff import Policy, Refused, audit, identify, inspect

every_case = pytest.mark.parametrize("case", program.CASES, ids=lambda it: it.path.name)


def pairs(headers):
    return [list(pair) for pair in headers.items()]


class OwnFile(io.BytesIO):
    """Only its methods can read it, since it is not of a class that we know."""


def sources(case):
    data = case.path.read_bytes()
    yield from (data, bytearray(data), case.path, io.BytesIO(data), OwnFile(data))
    yield (data[at : at + 1000] for at in range(0, len(data), 1000))
    with case.path.open("rb") as file:
        yield file


def comparable(said):
    """Python has its own names for some charsets. The headers show the program's."""
    return said | {"charset": bool(said.get("charset"))}


def size(dimensions):
    return dict(zip(["width", "height"], dimensions or [None, None], strict=True))


def decided(accept, case, source):
    """In the program's words, and the file that is given back."""
    try:
        upload = accept(source, case.name, case.claimed)
    except Refused as it:
        said = {"type": it.format, "reason": it.reason, "message": str(it)}
        return comparable(said | {"cause": it.cause}), it.file
    return size(upload.dimensions) | {
        "type": upload.format,
        "file_name": upload.file_name,
        "headers": pairs(upload.headers),
        "preview_headers": pairs(upload.preview_headers),
        "findings": list(upload.findings),
        "charset": bool(upload.charset),
    }, upload.file


@every_case
def test_accept(case):
    for source in sources(case):
        decision, file = decided(Policy(case.allow).accept, case, source)
        with file:
            assert decision == comparable(program.accept(case))
            assert file.read() == case.path.read_bytes()


@every_case
def test_accept_with_other_findings(case):
    policy = Policy(case.allow, permit=["code", "unread"], refuse=["animated"])
    expected = program.accept(case, "--permit=code,unread", "--refuse=animated")
    assert decided(policy.accept, case, case.path.read_bytes())[0] == comparable(
        expected
    )


@every_case
def test_accept_async(case):
    async def chunks():
        yield case.path.read_bytes()

    with asyncio.Runner() as runner:

        def accept(*arguments):
            return runner.run(Policy(case.allow).accept_async(*arguments))

        decision, file = decided(accept, case, chunks())
        assert decision == comparable(program.accept(case))
        assert runner.run(file.read()) == case.path.read_bytes()


def test_cases_that_state_their_answer():
    for row, data in program.decisions():
        for source in data, OwnFile(data), [data]:
            try:
                upload = Policy(row["allow"]).accept(
                    source, row["name"], row["claimed"]
                )
            except Refused as refused:
                assert not row["accept"] and refused.reason in row["reason"], row
                continue
            assert row["accept"], row
            if "charsets" in row:
                texts = (data.decode(name, "replace") for name in row["charsets"])
                assert data.decode(upload.charset) in texts, row


@every_case
def test_inspect(case):
    for source, again in zip(sources(case), sources(case), strict=True):
        found = inspect(source)
        assert identify(again) == found.format
        assert comparable(program.identify(case)) == size(found.dimensions) | {
            "type": found.format,
            "description": found.format.description,
            "extensions": list(found.format.extensions),
            "can_run_code": found.format.can_run_code,
            "findings": list(found.findings),
            "charset": bool(found.charset),
            "cause": found.cause,
            "agreement": found.format.check(case.claimed, case.name),
            "refined": found.format.refine(case.claimed, case.name),
            "serving_headers": pairs(found.serving_headers()),
        }


@every_case
def test_audit(case):
    for headers, url, destination, cross_origin in program.requests(case):
        request = {"url": url, "destination": destination, "cross_origin": cross_origin}
        found = asdict(audit(case.path.read_bytes(), headers, **request))
        found |= found.pop("browsers") | {"safe_headers": pairs(found["safe_headers"])}
        assert found == program.audit(case, headers, *request.values())
