"""The step of an install that compiles the kernel. Only setuptools imports it."""

import os
import runpy
import threading
from pathlib import Path

from setuptools import Extension
from setuptools.command.build_ext import build_ext

_PACKAGE = Path("core", "koikoi")
_BUILDS = runpy.run_path(str(Path(__file__).with_name("builds.py")))
# A turn is many small functions, and plays a twentieth faster for inlining them freely.
_OPTIONS = (
    "-O3",
    "--param=max-inline-insns-auto=400",
    "--param=max-inline-insns-single=2000",
    "--param=large-function-insns=20000",
    "--param=large-unit-insns=200000",
    "-g0",
)
# For tests: stop at the first index out of range, bad shift or overflow. It needs GCC.
_IS_CHECKED = os.environ.get("KOIKOI_BUILD") == "checked"
# An array that is the last field of its class goes unchecked. `bounds-strict` would check it, but
# stops in Python's own tuples, which end in an array "of one".
_CHECKS = ["-fsanitize=bounds,shift,signed-integer-overflow", "-fno-sanitize-recover=all"]
# Modules are built on several threads, and Cython can serve only one at a time.
_TRANSLATING = threading.Lock()
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # `int` would mean Python's, and the .pxd files give C's
    "infer_types": True,
    "auto_pickle": False,
    "boundscheck": _IS_CHECKED,
    "wraparound": False,
}


class BuildKernel(build_ext):
    """Compiles every module that has C types. With no compiler, the install goes on without."""

    def finalize_options(self) -> None:
        self.distribution.ext_modules = list(map(_extension, _BUILDS["compiled_sources"](_PACKAGE)))
        super().finalize_options()
        self.force = True  # a module must be rebuilt when another's types change
        self.parallel = os.cpu_count()

    def build_extension(self, ext: Extension) -> None:
        from Cython.Build import cythonize

        Path(self.get_ext_fullpath(ext.name)).unlink(missing_ok=True)
        with _TRANSLATING:
            [translated] = cythonize(  # type: ignore[no-untyped-call]
                ext,
                build_dir=self.build_temp,
                include_path=[str(_PACKAGE.parent)],
                compiler_directives=DIRECTIVES,
                force=True,
                quiet=True,
            )
        ext.sources = translated.sources
        if self.compiler.compiler_type == "unix":
            ext.extra_compile_args = list(_OPTIONS)
        if _IS_CHECKED:
            ext.extra_compile_args += ["-O1", "-fno-wrapv", *_CHECKS]
            ext.extra_link_args = _CHECKS
        super().build_extension(ext)

    def build_extensions(self) -> None:
        super().build_extensions()
        built = [Path(self.get_ext_fullpath(extension.name)) for extension in self.extensions]
        self._is_whole = all(map(Path.is_file, built))

    def run(self) -> None:
        self._is_whole = False
        super().run()
        stamp = Path(self.get_ext_fullpath(self.extensions[0].name)).with_name(_BUILDS["STAMP"])
        stamp.unlink(missing_ok=True)
        if self._is_whole:
            stamp.write_text(_BUILDS["digest"](_PACKAGE), "ascii")


def _extension(source: Path) -> Extension:
    name = ".".join(source.relative_to(_PACKAGE.parent).with_suffix("").parts)
    return Extension(name, [source.as_posix()], optional=True)
