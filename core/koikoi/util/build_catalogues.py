"""The step of an install that compiles the catalogues. koikoi itself never imports it."""

import gettext
import json
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from setuptools.command.build_py import build_py

_FOLDER = Path("koikoi", "catalogues")
# Plural rules repeat after the first hundred, so a table this long serves every number.
_PLURAL_TABLE = 200


class BuildCatalogues(build_py):
    """Copies the Python files as usual, and compiles each `.po` file."""

    def run(self) -> None:
        super().run()
        source = "core" / _FOLDER
        compile_folder(source, source if self.editable_mode else self.build_lib / _FOLDER)


def compile_folder(source: Path, target: Path) -> None:
    for path in source.glob("*.po"):
        with path.open("rb") as file:
            compile_catalogue(read_po(file, abort_invalid=True), target / path.stem)


def compile_catalogue(catalogue: Catalog, stem: Path) -> None:
    """Write a `.mo` file for Python, and a `.js` file with the messages of the pages' scripts."""
    stem.parent.mkdir(parents=True, exist_ok=True)
    with stem.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)
    messages = {}
    for message in catalogue:
        is_for_scripts = any(place.endswith(".js") for place, _ in message.locations)
        english = message.id if isinstance(message.id, str) else message.id[0]
        forms = [message.string] if isinstance(message.string, str) else message.string
        if is_for_scripts and forms and all(forms) and not message.fuzzy:
            messages[f"{message.context}\x04{english}" if message.context else english] = forms
    form_of = gettext.c2py(catalogue.plural_expr)
    document = {"plurals": list(map(form_of, range(_PLURAL_TABLE))), "messages": messages}
    script = f"window.koikoiCatalogue = {json.dumps(document, ensure_ascii=False)};\n"
    stem.with_suffix(".js").write_text(script, "utf-8")
