"""Runs the examples of the README and the manual, a page at a time.

A block after `<!-- file: NAME -->` is saved under that name. A `console` block is run, and must
print what it shows, with `...` for anything. Other Python is run, or loaded as a plugin. Other
YAML must be valid on top of `standard`. Shell and `text` blocks are left alone.
"""

import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import koikoi
import koikoi.effects
from koikoi.cli.root import COMMANDS
from koikoi.testing import check_conformance, variant_with
from support import HAS_RL, ROOT, needed, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(?:<!-- file: (\S+) -->\n)?```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)

NARROWING = """
    from typing import assert_type

    import koikoi

    def watch(event: koikoi.Event) -> None:
        assert_type(event.card, koikoi.Card | None)
        if event.kind == "play":
            assert_type(event.card, koikoi.Card)
            assert_type(event.seat, int)
        elif event.kind == "koikoi":
            assert_type(event.scoresheet, koikoi.Scoresheet)
        elif event.kind == "result":
            assert_type(event.result, koikoi.Result)
"""


def check_session(text):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        program, *arguments = shlex.split(command)
        if program == "koikoi":
            output = run(*arguments).output
        else:
            process = [
                sys.executable,
                *(() if program == "python" else ("-m", program)),
                *arguments,
            ]
            output = subprocess.run(process, capture_output=True, text=True, check=True).stdout
        pattern = re.escape(shown.strip()).replace(r"\.\.\.", ".*")
        assert re.fullmatch(pattern, output.strip(), re.DOTALL), f"$ {command}\n{output}"


@pages
@pytest.mark.sweep
def test_examples(page, write):
    needed(HAS_RL or page.name != "learning.md", "the extra rl")
    for name, language, text in BLOCK.findall(page.read_text("utf-8")):
        if name:
            write(name, text)
        elif language == "console":
            check_session(text)
        elif language == "yaml":
            assert koikoi.validate(write("example.yaml", f"extends: standard\n{text}")) == ()
        elif language == "python" and "@hookimpl" in text:
            check_conformance(variant_with(write("example.py", text)), matches=2)
        elif language == "python":
            runpy.run_path(write("example.py", text))
        else:
            assert language in ("sh", "powershell", "text")


@pages
def test_links(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_key_reference_is_current():
    made = runpy.run_path(str(ROOT / "docs/tools/make_keys.py"))["page"]()
    assert (ROOT / "docs/keys.md").read_text("utf-8") == made


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_is_in_the_manual(command):
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    common, own = manual.split("\n## ")[0], manual.split(f"\n## {command}\n")[1].split("\n## ")[0]
    flags = set(re.findall(r"--[a-z-]+", run(command, "--help").stdout))
    assert flags <= set(re.findall(r"--[a-z-]+", common + own))


def test_every_public_name_is_in_the_manual():
    manual = " ".join(page.read_text("utf-8") for page in PAGES)
    names = [*koikoi.__all__, *koikoi.effects.__all__]
    assert [name for name in names if not re.search(rf"[`.@]{name}\b", manual)] == []


@pytest.mark.slow
def test_the_library_examples_and_the_starter_plugin_pass_strict_type_checking(write):
    api = pytest.importorskip("mypy.api", reason="mypy comes with the dev extra")
    blocks = BLOCK.findall((ROOT / "docs/library.md").read_text("utf-8"))
    run("plugins", "new", "starter")
    files = [
        write(f"e{n}.py", text) for n, (_, kind, text) in enumerate(blocks) if kind == "python"
    ]
    write("names.py", "import koikoi\nhas = 'crane' in koikoi.CardSet() - {'moon'}\n")
    Path("mypy.ini").write_text(f"[mypy]\nstrict = True\nmypy_path = {ROOT / 'core'}\n")
    report, _, status = api.run([*files, "starter.py", "names.py", write("events.py", NARROWING)])
    assert status == 0, report


def test_the_architecture_names_only_files_that_exist():
    text = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    paths = set(re.findall(r"`((?:[\w.]+/)+[\w.*]*)`", text)) - {"build/", "variants/NAME.yaml"}
    folders = [ROOT, *(path for path in (ROOT / "core").glob("koikoi/**") if path.is_dir())]
    folders.append(ROOT / "tests" / "compatibility" / "format-1")
    assert len(paths) > 50
    assert [path for path in paths if not any(any(f.glob(path)) for f in folders)] == []
