"""A user's own tables, against the program's --dir."""

import copy
import pickle
import subprocess

import program
import pytest
from mime_sniff import Format, Policy, Refused, Tables, identify

PROFILE = "format = 1\nextends = 'identify'\nformats = 'own.toml'"
MEMO = """format = 1
[[formats]]
name = "text/x-memo"
synonyms = ["text/memo"]
extensions = "memo"
description = "memo"
parent = "text/plain"
match = [{ first-line = "MEMO" }]
findings.code = [{ line = "RUN *" }]
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "profile.toml").write_text(PROFILE)
    (tmp_path / "own.toml").write_text(MEMO)
    return tmp_path


def test_formats_and_findings_of_your_own(folder):
    tables = Tables(folder)
    memo = tables.identify(b"MEMO\nHello")
    assert (memo, memo.parent) == ("text/x-memo", "text/plain")
    assert memo.matches("Text/Memo") and tables.from_extension(".memo") is memo
    assert identify(b"MEMO\nHello") == "text/plain" and not Format.from_name(memo)
    policy = Policy([".memo"], tables=tables)
    assert policy.accept([b"MEMO\n", b"Hello"]).file_name == "upload.memo"
    with pytest.raises(Refused, match="macros or scripts"):
        policy.accept(b"MEMO\nRUN it")


def test_unpickling_loads_a_folder_once(folder):
    policy = Policy([".memo"], tables=Tables(folder))
    first, second = (pickle.loads(pickle.dumps(policy)) for _ in range(2))
    memo = first.accept(b"MEMO\n").format
    assert memo is second.accept(b"MEMO\n").format is copy.deepcopy(memo)
    assert pickle.loads(pickle.dumps(memo)).description == "memo"


def test_tables_of_format_1_give_the_programs_answers(tmp_path):
    folder = program.PROJECT / "tests/downstream/signatures"
    subprocess.check_call(
        [program.PROGRAM, "tables", "examples", "--dir", folder, "--out", tmp_path]
    )
    tables, own = Tables(folder), 0
    for path in tmp_path.rglob("*"):
        data = path.read_bytes()
        if not Format.from_name(tables.sniff(data)):
            own += 1
            sniffed = program.run(path, "--dir", folder)["type"]
            assert tables.sniff(data) == tables.compute(data) == sniffed
            identified = program.run("identify", path, "--dir", folder)["type"]
            assert tables.identify(path) == identified
    assert own > 1


def test_a_fault_is_named_with_its_place(folder):
    with pytest.raises(ValueError, match="there is no profile `other`"):
        Tables(folder, "other")
    with pytest.raises(ValueError, match="absent"):
        Tables(folder / "absent")
    (folder / "own.toml").write_text(MEMO.replace("text/plain", "a/b"))
    with pytest.raises(ValueError, match=r"own\.toml:\d+: .*no format `a/b`"):
        Tables(folder)


def test_a_warning_is_a_warning(folder):
    (folder / "profile.toml").write_text(PROFILE + "\nsteps.font = []")
    with pytest.warns(UserWarning, match=r"profile\.toml:4: "):
        assert Tables(folder).identify(b"MEMO\n") == "text/x-memo"
