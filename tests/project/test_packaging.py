import tomllib

from koikoi.kernel import builds
from support import PLUGINS, ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
SETUPTOOLS = PROJECT["tool"]["setuptools"]


def dotted(path):
    return ".".join(path.relative_to(ROOT / "core").parts)


def test_every_package_is_listed():
    found = {dotted(path.parent) for path in (ROOT / "core").rglob("__init__.py")}
    bundled = (ROOT / "plugins/koikoi_plugins").glob("*/__init__.py")
    found |= {f"koikoi_plugins.{path.parent.name}" for path in bundled}
    assert set(SETUPTOOLS["packages"]) == found | SETUPTOOLS["package-dir"].keys() - {""}


def test_every_module_with_c_types_is_compiled_and_ships_its_types():
    typed = list((ROOT / "core").rglob("*.pxd"))
    folders = {path.parent.relative_to(ROOT / "core/koikoi").as_posix() for path in typed}
    assert folders <= set(builds.FOLDERS)
    assert all("*.pxd" in SETUPTOOLS["package-data"][dotted(path.parent)] for path in typed)


def test_every_bundled_plugin_has_an_entry_point():
    files = sorted(path.stem for path in (ROOT / "plugins/koikoi_plugins").glob("[!_.]*"))
    entry_points = PROJECT["project"]["entry-points"]["koikoi"]
    assert list(entry_points) == PLUGINS == [name.replace("_", "-") for name in files]
