"""What is particular to Python: its buffers, files, exceptions and pickles."""

import array
import ctypes
import doctest
import email
import importlib.metadata
import io
import json
import mmap
import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import program
import pytest
from mime_sniff import (
    Format,
    Policy,
    Refused,
    audit,
    compute,
    identify,
    inspect,
    parse,
    sniff,
)

GIF = b"GIF89a\1\0\1\0\0\0\0;\0\0"


def test_any_buffer_gives_the_same_answers():
    spread = memoryview(bytes(byte for it in GIF for byte in (it, 0)))[::2]
    with mmap.mmap(-1, len(GIF)) as mapped:
        mapped.write(GIF)
        words = array.array("I", GIF)
        chars = (ctypes.c_char * len(GIF)).from_buffer_copy(GIF)
        grid = memoryview(GIF).cast("B", (4, 4))
        late = memoryview(b"<p>" + GIF)[3:]
        for data in bytearray(GIF), words, chars, grid, late, spread, mapped:
            answers = {sniff(data), compute(data, "image/png"), identify(data).name}
            assert answers == {audit(data, {}).standard.type} == {"image/gif"}
    assert sniff(bytearray()) == sniff(memoryview(b"")) == "text/plain"
    assert sniff(ctypes.c_int32(0)) == "application/octet-stream"


def test_profiles_contexts_and_flags():
    assert sniff(b"BMI,kg\n") == "image/bmp"
    assert sniff(b"BMI,kg\n", profile=" Extended") == "text/plain"
    assert compute(b"<rss", "text/html", profile="whatwg-2018") == "application/rss+xml"
    assert compute(b"<p>", no_sniff=True) == "text/plain"
    assert compute(b"wOFF", context="font") == "font/woff"
    assert compute(b"", context="image") is None
    assert compute(b"\0", "text/plain") == "application/octet-stream"
    assert compute(b"", "A/B; c=\ud800; d=é") == 'a/b;d="é"'


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (TypeError, "bytes-like", lambda: sniff("text")),
        (TypeError, "str or bytes, not int", lambda: compute(b"", 1)),
        (TypeError, "not NoneType", lambda: identify(None)),
        (TypeError, "binary mode", lambda: identify(io.StringIO("a"))),
        (TypeError, "not one string", lambda: audit(b"", "Content-Type: a/b")),
        (TypeError, "str or bytes, not NoneType", lambda: audit(b"", {"A": None})),
        (TypeError, "is_active", lambda: bool(audit(b"", {}))),
        (ValueError, "standard, extended", lambda: sniff(b"", profile="x")),
        (ValueError, "`browsing`", lambda: compute(b"", context="x")),
        (ValueError, "`style-quirks`", lambda: audit(b"", {}, destination="x")),
        (ValueError, "url: ", lambda: audit(b"", {}, url="")),
        (ValueError, "at byte 4", lambda: parse("text")),
        (ValueError, "no format", lambda: Format("a/b")),
        (FileNotFoundError, ": 'absent'", lambda: identify("absent")),
        ((IsADirectoryError, PermissionError), ": '.'", lambda: identify(Path())),
        (TypeError, "gave int and not bytes", lambda: identify([1, 2])),
        (TypeError, "allow must be a list", lambda: Policy("image/*")),
        (TypeError, "permit must be a list", lambda: Policy([".png"], "code")),
        (ValueError, "allow: the list is empty", lambda: Policy([])),
        (ValueError, 'allow ".pgnx": no format', lambda: Policy([".png", ".pgnx"])),
        (ValueError, "max_bytes: .*not -1", lambda: Policy([".png"], max_bytes=-1)),
        (TypeError, "max_pixels: .*float", lambda: Policy([".png"], max_pixels=1e6)),
        (TypeError, "names must be a list", lambda: identify(GIF).closest("image/gif")),
        (ValueError, 'refuse "x": .*`code`', lambda: Policy([".png"], refuse=["x"])),
    ],
)
def test_exceptions_are_the_ordinary_ones(error, words, call):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse the name")
def test_a_name_need_not_be_text(tmp_path):
    path = tmp_path / os.fsdecode(b"\xff.gif")
    path.write_bytes(GIF)
    assert identify(str(path)).check(file_name=path.name) == "agrees"


def test_a_text_field_cannot_fetch_a_file(tmp_path):
    (path := tmp_path / "secret").write_bytes(b"Hello")
    policy = Policy([".txt"])
    assert policy.accept(str(path)).file is None
    with policy.accept(path).file as file:
        assert file.read() == b"Hello"


def test_formats_and_types():
    word = Format.from_extension(".DOCX")
    assert (word.description, word.extensions[0]) == ("Word document", "docx")
    assert word.parent == Format("Application/Zip") == "application/zip"
    assert word.check(b"application/zip", "a.docx") == "compatible"
    assert identify(GIF) in {"image/gif"} and identify(GIF) != "image/png"
    assert identify(b"<svg/>").can_run_code and Format.from_name("a/b") is None
    parsed = parse('Text/HTML; B="x y";a=1')
    assert (parsed.type, parsed.subtype) == ("text", "html")
    assert list(parsed.parameters.items()) == [("b", "x y"), ("a", "1")]
    assert parsed in {'text/html;b="x y";a=1'} and parsed != parse("text/html")


def test_a_format_is_a_string_that_knows_its_synonyms():
    gzip = Format("application/x-gzip")
    assert json.dumps({gzip: [gzip]}) == '{"application/gzip": ["application/gzip"]}'
    assert gzip.matches("Application/X-Gzip; a=b") and gzip != "application/x-gzip"
    assert not any(map(gzip.matches, ["application/zip", "a/b", "", "\ud800"]))
    assert type(str(gzip)) is type(gzip.name) is str and f"{gzip}" == gzip.name


def test_closest_gives_the_callers_own_name():
    parsers = {"text/plain": 1, "Text/RTF": 2, "application/zip": 3, "\ud800": 4}
    assert identify(b"{\\rtf1 Hello}").closest(parsers) == "Text/RTF"
    assert Format("text/tab-separated-values").closest(iter(parsers)) == "text/plain"
    assert Format("text/html").closest(parsers) is identify(GIF).closest([]) is None
    assert identify(GIF).closest([Format("image/gif")]) is identify(GIF)


@pytest.mark.parametrize(
    ("text", "saved_as"),
    [
        ("Größe in € für Müller, Straße und Bäckerei", "cp1252"),
        ("①これは日本語の文章です。表計算ソフトで保存しました。", "cp932"),
        ("これは日本語の文章です。", "iso2022_jp"),
        ("这是一个用简体中文写的文本文件，里面有很多常用的汉字。", "gbk"),
        ("똠방각하 이것은 한국어로 작성된 문서입니다.", "cp949"),
        ("นี่คือข้อความภาษาไทยสำหรับการทดสอบ", "cp874"),
    ],
)
def test_a_charset_decodes(text, saved_as):
    data = text.encode(saved_as)
    found, upload = inspect(data), Policy([".txt"]).accept(data, "a.txt")
    assert data.decode(found.charset) == data.decode(upload.charset) == text
    assert found.serving_headers("a.txt") == upload.headers


def test_python_decodes_every_charset_that_can_be_claimed():
    parts = 2, 3, 4, 5, 6, 7, 8, "8-I", 10, 13, 14, 15, 16
    names = [f"ISO-8859-{it}" for it in parts]
    names += [f"windows-{it}" for it in (874, *range(1250, 1259))]
    names += ["IBM866", "KOI8-R", "KOI8-U", "macintosh", "x-mac-cyrillic", "GBK"]
    names += ["gb18030", "Big5", "EUC-JP", "Shift_JIS", "EUC-KR"]
    for name in names:
        data = b"a \xe0\xe1 b"
        upload = Policy([".txt"]).accept(data, None, f"text/plain; charset={name}")
        assert upload.headers["Content-Type"] == f"text/plain; charset={name}"
        assert data.decode(upload.charset)


def test_sizes_and_limits():
    wide = GIF[:6] + b"\x2c\1\2\0" + program.GIF[10:]
    assert inspect(wide).dimensions == (300, 2) and inspect(b"a").dimensions is None
    assert Policy(["web-image"], max_pixels=600).accept(wide).dimensions == (300, 2)
    for limit, reason in ("max_pixels", "too-many-pixels"), ("max_bytes", "too-large"):
        policy = pickle.loads(pickle.dumps(Policy(["web-image"], **{limit: 20})))
        with pytest.raises(Refused) as refusal:
            policy.accept(wide)
        refused = pickle.loads(pickle.dumps(refusal.value))
        assert (refused.reason, refused.limit, refused.cause) == (reason, 20, None)
        assert vars(refused).items() <= vars(refusal.value).items()
    assert {"png", "jpg", "pdf"} < set(Policy(["web-image", ".pdf"]).extensions)


def test_serving_headers_have_the_charset_and_the_name():
    assert inspect("Zoë".encode("utf-16")).serving_headers("a/b.txt") == {
        "Content-Type": "text/plain; charset=utf-16le",
        "X-Content-Type-Options": "nosniff",
        "Content-Disposition": 'inline; filename="b.txt"',
    }


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_results_pickle(protocol):
    def again(result):
        return pickle.loads(pickle.dumps(result, protocol))

    for result in identify(GIF), parse("a/b;c=é"), audit(b"<p>", {}), inspect([GIF]):
        assert again(result) == result
    assert again(identify)(GIF) is again(identify(GIF)) is identify(GIF)
    policy = again(Policy([".txt"], refuse=["animated"]))
    upload = policy.accept(iter([b"Hello"]), "a.png")
    assert upload.file.read() == b"Hello" and again(upload).file is None
    for name in "format", "file_name", "headers", "preview_headers", "charset":
        assert getattr(again(again(upload)), name) == getattr(upload, name)
    with pytest.raises(Refused) as refusal:
        policy.accept(iter([GIF]))
    refused = again(refusal.value)
    assert (refused.reason, refused.format) == ("not-allowed", "image/gif")
    assert str(refused) == refused.message == str(refusal.value)


def test_headers_in_each_form_keep_their_repeats():
    pairs = [("Content-Type", "image/gif"), ("content-type", "text/html")]
    message = email.message_from_string("".join(f"{n}: {v}\n" for n, v in pairs))
    listed = {b"Content-Type": [b"image/gif", b"text/html"]}
    for headers in pairs, iter(pairs), message, listed:
        result = audit(GIF, headers)
        assert result.is_active and result.browsers["firefox"].loads_as == "html"
        assert not audit(GIF, result.safe_headers).is_active


def test_the_request_counts():
    binary = {"Content-Type": "application/octet-stream"}
    assert audit(b"\0", binary).browsers["firefox"].depends_on_url
    assert audit(b"\0", binary, url="/a.pdf").browsers["firefox"].loads_as == "pdf"
    assert audit(b"a()", binary, destination="script", cross_origin=True).is_active
    assert not audit(b"a()", binary, destination="module").browsers["webkit"].is_active


def test_threads_share_nothing(tmp_path):
    (tmp_path / "a").write_bytes(GIF)
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(identify, [tmp_path / "a"] * 500)) == {"image/gif"}


def test_it_needs_no_other_package():
    assert not importlib.metadata.requires("mime-sniff")


def test_the_readme_is_true():
    readme = Path(os.environ["PROJECT"], "bindings/python/README.md").read_text("utf-8")
    examples = doctest.DocTestParser().get_doctest(
        readme.replace("```", ""), {}, "README", None, 0
    )
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 5) == (0, True)


def test_an_audit_with_no_destination_covers_scripts():
    text = {"Content-Type": "text/plain"}
    result = audit(b"a()", text)
    assert result.is_active
    for verdict in result.standard, *result.browsers.values():
        assert (verdict.runs_as_script, verdict.is_active) == (True, False)
    assert not audit(b"a()", text, destination="document").is_active
    assert not audit(b"a()", result.safe_headers).is_active
