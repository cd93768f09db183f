"""Files that several tests need."""

import io
import random
import zipfile

import pytest
from program import FOLDER


@pytest.fixture(scope="session")
def document():
    """An OpenDocument text of 3 MB, which does not fit the spool's memory."""
    file = io.BytesIO((FOLDER / "cases/plain-document-2").read_bytes())
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("Pictures/a.png", random.Random(1).randbytes(3_000_000))
    return file.getvalue()


@pytest.fixture(scope="session")
def program_file():
    """A Linux program of 3 MB, which its first bytes give away."""
    return b"\x7fELF\2\1\1" + bytes(9) + b"\2\0" + random.Random(2).randbytes(3_000_000)


@pytest.fixture(scope="session")
def many_entries():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for number in range(70_000):
            archive.writestr(f"folder/file-{number}.txt", "Hello")
    return file.getvalue()
