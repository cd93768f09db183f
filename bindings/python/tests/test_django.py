"""The validator and the response, alone and in the example's site."""

import copy
import io
import json
import os
import pickle
import shutil
import struct
import subprocess
import sys
from pathlib import Path

import django_project
import pytest
from django import forms
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile, File
from django.core.files.uploadedfile import SimpleUploadedFile, TemporaryUploadedFile
from django.core.management import call_command
from django.db.migrations.writer import MigrationWriter
from django.test import Client, override_settings
from django.utils import translation
from mime_sniff import Format, Policy, Refused
from mime_sniff.django import MESSAGES, UploadValidator, file_response, upload_of
from program import GIF

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7" onload="a()"/>'
PAGE = b"<!doctype html><script>document.title = 'ran'</script>"
RUSSIAN = "Съешь же ещё этих мягких французских булок, да выпей чаю. " * 4
JAPANESE = "これは日本語の文章です。表計算ソフトは今でもこの形式で保存します。" * 4


@pytest.fixture(scope="module", autouse=True)
def folder(tmp_path_factory):
    django_project.start(folder := tmp_path_factory.mktemp("site"))
    return folder


@pytest.fixture
def attachments():
    from django_site.models import Attachment

    return Attachment.objects


def error_of(validator, data, name="a"):
    with pytest.raises(ValidationError) as raised:
        validator(SimpleUploadedFile(name, data))
    return raised.value


def headers_of(response):
    response.close()
    return dict(response.headers)


@pytest.mark.parametrize("url", ["/form", "/api"])
@pytest.mark.parametrize(
    ("data", "name", "claimed", "stored_as"),
    [
        (GIF, "a.php.png", "image/png", "a_php.gif"),
        (GIF, "Zoë 1.gif", "image/gif", "Zoë_1.gif"),
        (SVG, "b.svg", "image/svg+xml", "b.svg"),
        ("Да".encode("koi8-r"), "c.txt", "text/plain; charset=koi8-r", "c.txt"),
        (b"words\n" * 500_000, "on-disk.png", "image/png", "on-disk.txt"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_site_stores_and_serves(attachments, url, data, name, claimed, stored_as):
    answer = Client().post(url, {"file": SimpleUploadedFile(name, data, claimed)})
    stored = attachments.get(pk=answer.json()["id"]).file
    assert Path(stored.path).name == stored_as
    served = Client().get(f"/{answer.json()['id']}")
    assert served.getvalue() == data
    expected = stored.field.validators[0].policy.accept(data, name, claimed).headers
    assert headers_of(served) == expected | {"Content-Length": str(len(data))}
    stored.delete()


@pytest.mark.parametrize(
    ("data", "name", "reason"),
    [
        (PAGE, "a.html", "not-allowed"),
        (GIF, "a.php", "disguised"),
        (GIF[:-3], "a.gif", "cut"),
        (b"words\n" * 2_000_000, "a.txt", "too-large"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_the_code_is_the_reason(attachments, data, name, reason):
    with pytest.raises(Refused) as refusal:
        attachments.model.file.field.validators[0].policy.accept(data, name)
    form = Client().post("/form", {"file": SimpleUploadedFile(name, data)})
    assert form.json() == {"file": [{"code": reason, "message": str(refusal.value)}]}
    (detail,) = Client().post("/api", {"file": ContentFile(data, name)}).data["file"]
    assert (detail.code, detail) == (reason, str(refusal.value))


@pytest.mark.parametrize(
    ("name", "stored_as"),
    [
        ("a.ph(p.gif", "a_php.gif"),
        ("(.htaccess.gif", "htaccess.gif"),
        ("(-rf.gif", "rf.gif"),
        ("NU(L.gif", "_NUL.gif"),
        ("().gif", "gif.gif"),
    ],
)
def test_a_name_stays_safe_when_the_storage_cleans_it(attachments, name, stored_as):
    answer = Client().post("/form", {"file": SimpleUploadedFile(name, GIF)})
    assert Path(attachments.get(pk=answer.json()["id"]).file.path).name == stored_as


def test_a_plain_form(document):
    class Form(forms.Form):
        file = forms.FileField(validators=[UploadValidator([".odt"])])

    with TemporaryUploadedFile("a b.zip", "text/plain", len(document), None) as file:
        file.write(document)
        file.seek(0)
        assert upload_of(file) is upload_of(None) is None
        assert Form({}, {"file": file}).is_valid()
        assert (file.name, file.read()) == ("a b.odt", document)
        assert (
            file.content_type == upload_of(file).format == Format.from_extension("odt")
        )


def test_editing_a_row_leaves_its_file_alone(attachments):
    row = attachments.model(file=ContentFile(GIF, "first.png"))
    row.full_clean()
    row.save()
    name, headers = row.file.name, row.headers
    assert name.endswith("/first.gif") and headers["Content-Type"] == "image/gif"
    row.file.storage.delete(name)
    row.full_clean()
    row.save()
    assert (row.file.name, row.headers) == (name, headers)


def test_a_file_that_was_put_in_storage_is_checked_and_keeps_its_name(attachments):
    for row in attachments.model(), attachments.create(file="old.gif"):
        row.file.save("put.png", ContentFile(GIF), save=False)
        row.full_clean()
        assert row.file.name.endswith(".png") and row.file.read() == GIF
        row.file.close()
        row.file.save("put.html", ContentFile(PAGE), save=False)
        with pytest.raises(ValidationError, match="HTML"):
            row.full_clean()


def test_migrations(folder):
    written = (folder / "site_migrations/0001_initial.py").read_text()
    assert "mime_sniff.django.UploadValidator(" in written
    call_command("makemigrations", "--check", verbosity=0)

    messages = {"cut": translation.gettext_lazy("Again, please")}
    allow = {Format("image/png"), ".txt", "photo"}
    validator = UploadValidator(allow, iter(["cut"]), max_bytes=0, messages=messages)
    source, imports = MigrationWriter.serialize(validator)
    exec("\n".join(imports), scope := {})
    copies = copy.deepcopy(validator), pickle.loads(pickle.dumps(validator))
    assert {validator, eval(source, scope), *copies} == {validator}
    assert validator.deconstruct()[1] == ([".txt", "image/png", "photo"],)


def test_validators_differ_by_each_argument():
    changes = [{}, {"permit": ["cut"]}, {"refuse": ["cut"]}, {"messages": {"cut": "a"}}]
    changes += [{"max_bytes": 0}, {"max_bytes": 1}, {"max_pixels": 1}]
    validators = [UploadValidator([".png"], **it) for it in changes]
    assert len({*validators, UploadValidator([".gif"])}) == len(changes) + 1
    assert UploadValidator((".png",), permit=()) == validators[0] != ".png"
    assert repr(validators[-1]) == "UploadValidator(['.png'], max_pixels=1)"


def test_mistakes_show_when_the_validator_is_made():
    with pytest.raises(ValueError, match='allow ".pgnx"'):
        UploadValidator([".pgnx"])
    with pytest.raises(TypeError, match="not the one string '.png'"):
        UploadValidator(".png")
    with pytest.raises(ValueError, match="messages 'large': .*too-large"):
        UploadValidator([".png"], messages={"large": "a"})


def test_every_finding_has_a_message():
    with pytest.raises(ValueError) as error:
        Policy([".png"], refuse=["x"])
    findings = str(error.value).split("`")[1::2]
    assert "code" in findings and set(findings) <= set(MESSAGES)


def test_messages_of_your_own():
    words = {"too-large": "%(max_size)s, %(limit)d", "not-allowed": "%(extensions)s"}
    validator = UploadValidator([".gif"], max_bytes=2048, messages=words)
    assert error_of(validator, bytes(2049)).messages == ["2.0\xa0KB, 2048"]
    assert error_of(validator, b"Hello").messages == ["gif"]
    field = forms.FileField(
        validators=[validator], error_messages={"not-allowed": "No %(description)s"}
    )
    with pytest.raises(ValidationError, match="No plain text"):
        field.clean(SimpleUploadedFile("a", b"Hello"))


def catalogue(original, translated):
    """A .mo file with one message: the head, a table for each side, and the texts."""
    original, translated = original.encode(), translated.encode()
    head = struct.pack("<7I", 0x950412DE, 0, 1, 28, 36, 0, 0)
    tables = struct.pack("<4I", len(original), 44, len(translated), 45 + len(original))
    return head + tables + original + b"\0" + translated + b"\0"


def test_a_message_is_translated_when_it_is_shown(tmp_path):
    (folder := tmp_path / "nl/LC_MESSAGES").mkdir(parents=True)
    dutch = catalogue(str(MESSAGES["not-allowed"]), "Alleen %(extensions)s.")
    (folder / "django.mo").write_bytes(dutch)
    error = error_of(UploadValidator([".gif"]), b"Hello")
    with override_settings(LOCALE_PATHS=[tmp_path]), translation.override("nl"):
        assert error.messages == ["Alleen gif."]
    assert error.messages == [str(error.__cause__)]
    assert all(message % error.params for message in MESSAGES.values())


def test_a_response_has_only_the_headers_given(tmp_path):
    (path := tmp_path / "a.html").write_bytes(PAGE)
    response = file_response(path.open("rb"), [("content-type", "text/plain")])
    expected = {"content-type": "text/plain", "Content-Length": str(len(PAGE))}
    assert headers_of(response) == expected
    with pytest.raises(TypeError, match="file: expected an open file, not str"):
        file_response(str(path), expected)


def test_a_file_without_headers_runs_nothing(attachments):
    row = attachments.create(file=ContentFile(PAGE, "unchecked.html"))
    served = Client().get(f"/{row.pk}")
    assert served.getvalue() == PAGE
    assert served["Content-Disposition"] == 'attachment; filename="unchecked.html"'
    for _ in range(2):
        assert headers_of(file_response(row.file)) == dict(served.headers)
    reader, writer = os.pipe()
    os.write(writer, GIF)
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:
        for file in io.BytesIO(GIF), File(pipe, "a"):
            response = file_response(file)
            assert (response["Content-Type"], response.getvalue()) == ("image/gif", GIF)


def test_the_package_does_not_import_django():
    code = "import sys, mime_sniff; assert 'django' not in sys.modules"
    subprocess.check_call([sys.executable, "-c", code])


@pytest.mark.skipif(
    not all(map(shutil.which, ["chromium", "unshare", "ip"])),
    reason="needs Chromium on Linux",
)
def test_the_site_in_chromium(tmp_path):
    files = {
        "photo.png": (GIF, ["image", 1]),
        "logo.svg": (SVG, ["download", 7]),
        "logo.png": (SVG, "disguised"),
        "page.html": (PAGE, "not-allowed"),
        "tags.txt": (b"See <script>a()</script>", ["text", "See <script>a()</script>"]),
        "utf-8.txt": (RUSSIAN.encode(), ["text", RUSSIAN]),
        "windows-1251.txt": (RUSSIAN.encode("cp1251"), ["text", RUSSIAN]),
        "shift-jis.txt": (JAPANESE.encode("cp932"), ["text", JAPANESE]),
    }
    (tmp_path / "sent").mkdir()
    for name, (data, _) in files.items():
        (tmp_path / "sent" / name).write_bytes(data)
    script = Path(__file__).with_name("django_in_chromium.py")
    fates = subprocess.check_output([sys.executable, script, tmp_path], timeout=600)
    assert json.loads(fates) == {name: fate for name, (_, fate) in files.items()}
