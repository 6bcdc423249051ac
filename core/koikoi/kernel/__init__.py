"""The only place where rules are applied: flat tables in, a state stepped.

Each module is plain Python. The `.pxd` file beside it gives C types, so that Cython can
compile the same source. A card is one bit of a mask, four bits to a month.
"""

import os
import sys
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path

from koikoi.kernel import builds

_PACKAGE = Path(__path__[0]).parent
# Compiled modules share C layouts, so one that is missing or old rules them all out.
_IS_COMPILED = os.environ.get("KOIKOI_KERNEL") != "interpreted" and builds.is_current(_PACKAGE)

if not _IS_COMPILED:
    # A finder that knows only `.py` files cannot see the compiled modules beside them.
    for _folder in (str(_PACKAGE / name) for name in builds.FOLDERS):
        sys.path_importer_cache[_folder] = FileFinder(_folder, (SourceFileLoader, [".py"]))


def kernel_mode() -> str:
    """Say whether this process runs the kernel `compiled` or `interpreted`."""
    return "compiled" if _IS_COMPILED else "interpreted"
