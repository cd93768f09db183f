"""Make the files that manifest.toml describes: `make.py [FILE...]`, by default all."""

import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

import from_libraries
import from_specifications

SAMPLES = Path(__file__).resolve().parents[2] / "tests/data/samples"
DEFAULT_KEEP = 512


def shell(command: str, folder: Path, out: str = "") -> None:
    """Run a command with an empty home, so that no personal settings reach a sample."""
    subprocess.run(
        ["bash", "-euo", "pipefail", "-c", command],
        cwd=folder,
        env={**os.environ, "OUT": out, "HOME": str(folder)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
    )


def make(name: str, entry: dict[str, Any], folder: Path) -> bytes:
    """Return the whole of one sample, made in a folder that holds the inputs."""
    if "specification" in entry:
        return from_specifications.HEADERS[name]
    out = folder / name
    if "run" in entry:
        shell(entry["run"], folder, name)
    else:
        getattr(from_libraries, entry["function"])(out)
    return out.read_bytes()


def main(names: list[str]) -> int:
    manifest = tomllib.loads((SAMPLES / "manifest.toml").read_text(encoding="utf-8"))
    failed = False
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        shell(manifest["inputs"], folder)
        for name in names or [*manifest["files"], *manifest["whole"]]:
            section = "whole" if name in manifest["whole"] else "files"
            entry = manifest[section][name]
            try:
                data = make(name, entry, folder)
            except subprocess.CalledProcessError as error:
                output = (error.stdout + error.stderr).decode(errors="replace")
                print(f"{name}: {output[-400:]}", file=sys.stderr)
                failed = True
            except (ImportError, OSError) as error:
                print(f"{name}: {error}", file=sys.stderr)
                failed = True
            else:
                keep = entry.get("keep", DEFAULT_KEEP) if section == "files" else None
                (SAMPLES / section / name).write_bytes(data[:keep])
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
