"""The only place where rules are applied: flat tables in, a state stepped.

Each module is plain Python. The `.pxd` file beside it gives C types, so that Cython can
compile the same source. A card is one bit of a 48-bit mask, four bits to a month.
"""

import os
import sys
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path

if os.environ.get("KOIKOI_KERNEL") == "interpreted":
    # A finder that knows only `.py` files cannot see the compiled modules beside them.
    for _folder in (__path__[0], str(Path(__path__[0]).with_name("rules"))):
        sys.path_importer_cache[_folder] = FileFinder(_folder, (SourceFileLoader, [".py"]))


def kernel_mode() -> str:
    """Say whether this process runs the kernel `compiled` or `interpreted`."""
    from koikoi.kernel import turns

    return "interpreted" if turns.__file__.endswith(".py") else "compiled"
