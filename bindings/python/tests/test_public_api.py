"""The Python and C packages use only what the Rust crate documents."""

import re

import pytest
from program import PROJECT

HIDDEN = re.compile(r"^( *)#\[doc\(hidden\)\]\n(?: *#\[.*\n)*(.*)", re.MULTILINE)
DECLARED = re.compile(r"\b(?:const fn|fn|mod|struct|enum|trait|type|const) (\w+)")
INTO_THE_CRATE = re.compile(r"\b(?:mime_sniff|codegen)::(?:\w|::|\{[^;]*\})+")


def rust_in(folder):
    return "\n".join(it.read_text("utf-8") for it in (PROJECT / folder).rglob("*.rs"))


def hidden_uses(library, package):
    """An indented item is a method or the like, and any other is reached by a path."""
    members = set(re.findall(r"(?:\.|::)(\w+)", package))
    in_paths = set(re.findall(r"\w+", " ".join(INTO_THE_CRATE.findall(package))))
    found = set()
    for indent, line in HIDDEN.findall(library):
        names = DECLARED.findall(line) or re.findall(r"\b\w+\b(?!::)", line)
        found |= set(names) & (members - own_functions(package) if indent else in_paths)
    return found


def own_functions(package):
    """Those that the package declares and never calls as a method."""
    return set(re.findall(r"\bfn (\w+)", package)) - set(
        re.findall(r"\.(\w+)", package)
    )


@pytest.mark.parametrize("package", ["python", "c"])
def test_nothing_hidden_is_used(package):
    assert not hidden_uses(rust_in("src"), rust_in(f"bindings/{package}/src"))


def test_each_kind_of_use_is_noticed():
    library = """
#[doc(hidden)]
pub mod __private {}
#[doc(hidden)]
pub use inner::{one, two};
    #[doc(hidden)]
    #[inline]
    pub fn judge() {}
"""
    package = (
        "use mime_sniff::{__private::A, B};\ncodegen::two(); Audit::judge(); one()"
    )
    assert hidden_uses(library, package) == {"__private", "two", "judge"}
