"""Which modules are compiled, and whether the compiled ones match their sources.

The build imports this file by itself, so it may import nothing of koikoi.
"""

import hashlib
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

FOLDERS = ("kernel", "kernel/playouts", "rules", "hooks", "game", "env")
# Their .pxd files hold the whole of their C versions.
_INLINED = ("bits", "codes")
# The build writes this beside the kernel's modules, once every one of them is compiled.
STAMP = f"built{EXTENSION_SUFFIXES[0]}.txt"


def _type_files(package: Path) -> list[Path]:
    return [path for folder in FOLDERS for path in sorted((package / folder).glob("*.pxd"))]


def compiled_sources(package: Path) -> list[Path]:
    """The modules to compile: those with C types beside them."""
    return [path.with_suffix(".py") for path in _type_files(package) if path.stem not in _INLINED]


def digest(package: Path) -> str:
    """Something that changes with any source of the compiled modules."""
    sources = [file for path in _type_files(package) for file in (path, path.with_suffix(".py"))]
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()


def is_current(package: Path) -> bool:
    """Whether every module is compiled, and from the sources that lie beside it."""
    stamp = package / "kernel" / STAMP
    built = [path.with_suffix(EXTENSION_SUFFIXES[0]) for path in compiled_sources(package)]
    return all(map(Path.is_file, [stamp, *built])) and stamp.read_text("ascii") == digest(package)
