"""The GIL, and threads with little stack."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from mime_sniff import Policy, audit, identify, inspect


@pytest.mark.parametrize(
    "call", [identify, inspect, Policy([".zip"]).accept, lambda it: audit(it, {})]
)
@pytest.mark.parametrize("form", [bytes, bytearray])
def test_other_threads_run_during_a_long_call(call, form, many_entries):
    """With so long an interval, the other thread runs only if the call lets it."""
    data, may_run, has_run = form(many_entries), threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: may_run.wait() and has_run.set())
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        may_run.set()
        for _ in range(1000):
            call(data)
            if has_run.is_set():
                break
        assert has_run.is_set()
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_every_entry_point_on_a_small_stack(tmp_path, document):
    """In a process of its own, since a failure is a crash."""
    (tmp_path / "document").write_bytes(document)
    script = Path(__file__).with_name("small_stack.py")
    size = max(64 << 10, os.sysconf("SC_THREAD_STACK_MIN") if os.name == "posix" else 0)
    command = [sys.executable, script, str(size), tmp_path]
    assert subprocess.check_output(command).strip() == b"done"
