"""Whether to take an upload, what a file is, and the type that a browser computes.

A Policy and Tables never change, so all of this may be called from any thread.
"""

from ._async_file import AsyncFile
from ._audit import Audit, Verdict, audit
from ._formats import Format, Inspection, Tables, identify, inspect, inspect_async
from ._native import RESOURCE_HEADER_LEN, MimeType, compute, parse, sniff
from ._sources import TooLarge
from ._upload import Policy, Refused, Upload

__all__ = [
    "RESOURCE_HEADER_LEN",
    "AsyncFile",
    "Audit",
    "Format",
    "Inspection",
    "MimeType",
    "Policy",
    "Refused",
    "Tables",
    "TooLarge",
    "Upload",
    "Verdict",
    "audit",
    "compute",
    "identify",
    "inspect",
    "inspect_async",
    "parse",
    "sniff",
]

# Tracebacks and pickles then name what users import.
for _class in Format, Inspection, Policy, Refused, Tables, TooLarge, Upload:
    _class.__module__ = __name__
