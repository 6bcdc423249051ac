import os
import signal
import sys
import tempfile
import textwrap
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import koikoi
from koikoi.kernel import builds
from koikoi.util import languages
from support import ROOT, problem_words, pseudo, whole_messages

whole_messages.install()

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit it.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_sessionstart(session):
    """A stale compiled module, or an old installed copy, would hide the code being tested."""
    installed, source = Path(koikoi.__file__).parent, ROOT / "core" / "koikoi"
    if installed.resolve() == source:
        # An old build would be passed over, and the tests would run interpreted, very slowly.
        stale = [] if builds.is_current(source) else list(source.glob(f"kernel/{builds.STAMP}"))
    else:
        pairs = [(path, installed / path.relative_to(source)) for path in source.rglob("*.py")]
        stale = [a for a, b in pairs if not b.exists() or a.read_bytes() != b.read_bytes()]
    if stale:
        pytest.exit(f"{stale[0].name} is out of date. Run: pip install -e .", returncode=3)


def pytest_configure(config):
    """The tests, and the programs that they start, get today's catalogues and a pseudo-language."""
    if not hasattr(config, "workerinput"):  # pytest-xdist's workers inherit the variable
        folder = tempfile.TemporaryDirectory(prefix="koikoi-catalogues-")
        config.add_cleanup(folder.cleanup)
        pseudo.write_catalogues(Path(folder.name))
        os.environ["KOIKOI_CATALOGUES"] = folder.name
    languages.CATALOGUES = Path(os.environ["KOIKOI_CATALOGUES"])


def pytest_report_header(config):
    if config.option.markexpr == "not slow":
        return "The slow tests are left out. Run them with: pytest -n auto -m slow"
    return None


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    cases = Counter()
    for item in items:
        if item.get_closest_marker("sweep"):
            if cases[item.function] % 10:
                item.add_marker("slow")
            cases[item.function] += 1


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    """Each test works in an empty folder, and saves games there."""
    monkeypatch.chdir(tmp_path)
    for variable in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path / ".data"))
    for variable in ("KOIKOI_PLUGIN_PATH", "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(variable, raising=False)
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):  # the C locale would overrule LANGUAGE
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("PYTHONUTF8", "1")
    # The commands that tests start need not compile the package again each time.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv(
        "PATH", os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    )


@pytest.fixture(autouse=True)
def _problems_can_be_translated(request, tmp_path, monkeypatch):
    """Whatever mistake these tests make, no English about it may bypass the catalogues."""
    area = request.path.relative_to(ROOT / "tests").parts[0]
    made = problem_words.watch(monkeypatch) if area in ("game", "hooks", "lint", "loader") else []
    yield
    assert not problem_words.untranslatable(made, tmp_path)


@pytest.fixture
def write():
    def write(name, text):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
        return name

    return write


@pytest.fixture
def plugin(write):
    """Write a one-file plugin, and give the arguments that load `standard` with it."""

    def plugin(source, name="house"):
        write(f"plugins/{name}.py", "from koikoi import *\n" + textwrap.dedent(source))
        return {"overrides": {f"plugins.{name}": True}, "plugin_path": ["plugins"]}

    return plugin
