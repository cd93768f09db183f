"""The installed library through ctypes, with the types of mime_sniff.h."""

import os
from contextlib import contextmanager
from ctypes import (
    CDLL,
    CFUNCTYPE,
    POINTER,
    Structure,
    c_bool,
    c_char_p,
    c_size_t,
    c_ssize_t,
    c_uint32,
    c_uint64,
    c_void_p,
)

library = CDLL(os.environ["MIME_SNIFF_LIBRARY"])


def struct(**fields):
    return type("Struct", (Structure,), {"_fields_": list(fields.items())})


text, texts = c_char_p, POINTER(c_char_p)
ReadAt = CFUNCTYPE(c_ssize_t, c_void_p, c_uint64, c_void_p, c_size_t)
Header = struct(name=text, value=text)
Headers = struct(count=c_size_t, at=POINTER(Header))
SIZE = {"width": c_uint32, "height": c_uint32}
Inspection = struct(
    format=text, charset=text, findings=texts, cause=text, **SIZE, iconv_charset=text
)
Format = struct(
    name=text, description=text, extensions=texts, parent=text, can_run_code=c_bool
)
Upload = struct(
    accepted=c_bool,
    **dict.fromkeys(["format", "reason", "message", "file_name", "charset"], text),
    findings=texts,
    headers=Headers,
    preview_headers=Headers,
    cause=text,
    limit=c_uint64,
    **SIZE,
    iconv_charset=text,
)
Verdict = struct(
    **dict.fromkeys(["engine", "type", "rule", "loads_as"], text),
    is_active=c_bool,
    depends_on_url=c_bool,
    runs_as_script=c_bool,
    may_open_after_download=c_bool,
)
Audit = struct(
    is_active=c_bool, count=c_size_t, verdicts=POINTER(Verdict), safe_headers=Headers
)

BUFFER, CALLBACK = [text, c_size_t], [ReadAt, c_void_p, c_uint64]
for name, result, arguments in [
    ("", text, BUFFER),
    ("_compute", c_ssize_t, [*BUFFER, text, c_bool, text, *BUFFER]),
    ("_identify", text, BUFFER),
    ("_identify_at", text, CALLBACK),
    ("_identify_file", text, [text, c_void_p]),
    ("_inspect", POINTER(Inspection), BUFFER),
    ("_inspect_at", POINTER(Inspection), CALLBACK),
    ("_serving_headers", POINTER(Headers), [text] * 3),
    ("_format", POINTER(Format), [text]),
    ("_check", text, [text] * 3),
    ("_refine", text, [text] * 3),
    ("_policy", c_void_p, [texts, texts, texts, *BUFFER]),
    ("_accept", POINTER(Upload), [c_void_p, *BUFFER, text, text]),
    ("_accept_at", POINTER(Upload), [c_void_p, *CALLBACK, text, text]),
    (
        "_audit",
        POINTER(Audit),
        [*BUFFER, POINTER(Header), c_size_t, text, text, c_bool, *BUFFER],
    ),
    ("_free", None, [c_void_p]),
]:
    function = getattr(library, f"mime_sniff{name}")
    function.restype, function.argtypes = result, arguments


@contextmanager
def freed(result):
    assert result
    yield result
    library.mime_sniff_free(result)
