"""`koikoi plugins list` and `koikoi plugins new`"""

import json
import keyword
import re
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from koikoi.cli.global_options import debug_option, language_option
from koikoi.cli.options import plugin_path_option
from koikoi.cli.output import create_files, screen
from koikoi.cli.starters import starter
from koikoi.hooks.discovery import Catalogue
from koikoi.hooks.loading import Plugin, load_plugin, new_manager
from koikoi.loader.plugins.options import options_schema
from koikoi.loader.schema.option_schema import properties
from koikoi.presentation.words.scoring import counter_in_words
from koikoi.rules.counters import Counter
from koikoi.rules.plugin_code import summary_of
from koikoi.util.errors import KoikoiError, PluginError
from koikoi.util.messages import code, joined, listed, msg, paragraph, verbatim
from koikoi.util.text import fold, quote


@click.group("plugins")
def command() -> None:
    """List plugins, or start a new one."""


@command.command("list")
@plugin_path_option
@language_option
@debug_option
def list_plugins(plugin_path: tuple[str, ...]) -> None:
    """Show each plugin: where it is from, its hooks, options and counters.

    This imports every plugin within reach.
    """
    catalogue, out = Catalogue(plugin_path), screen()
    for found in (found for several in catalogue.by_name.values() for found in several):
        version = code(found.version) if found.version else msg("(no version)")
        out.say_whole(joined((code(found.name), version), " "), "bold")
        out.say_whole(
            joined((_lead(msg("from", context="detail of a plugin")), verbatim(found.origin)))
        )
        try:
            for label, words in list(_details(found.name, catalogue)):
                out.show(out.hanging(_lead(label), words))
        except PluginError as error:
            out.say_whole(
                joined((_lead(msg("broken", context="detail of a plugin")), error)), "red"
            )
        out.say()


def _lead(label: str) -> str:
    return joined(("  ", msg("{label}: ", context="before a detail of a plugin", label=label)))


def _entry(name: str, kind: str, description: str) -> str:
    """An option or a counter."""
    return paragraph(msg("{id} ({kind}).", id=code(name), kind=kind), description)


def _details(name: str, catalogue: Catalogue) -> Iterator[tuple[str, str]]:
    plugin = load_plugin(catalogue.find(name), new_manager())
    if summary := summary_of(plugin.module):
        yield msg("about", context="detail of a plugin"), summary
    yield msg("hooks", context="detail of a plugin"), listed(map(code, plugin.hooks))
    schema = options_schema(plugin)
    parts = schema.possible([schema.root])
    for key in properties(parts):
        own = [part["properties"][key] for part in parts if key in part.get("properties", ())]
        kind = schema.describe({"anyOf": own}) or schema.describe({"allOf": own})
        kind = kind or msg("any value", context="what an option takes")
        for default in schema.note(own, "default"):
            plugin.options[key] = default
            value = code(json.dumps(default, ensure_ascii=False, default=str))
            kind = msg("{kind}; default {value}", kind=kind, value=value)
        if any(part is not False for part in own):
            [description] = schema.note(own, "description") or [""]
            yield (
                msg("option", context="detail of a plugin"),
                _entry(key, kind, description),
            )
    yield from _counters(plugin)
    for label, hook in (
        (msg("bots", context="detail of a plugin"), "koikoi_bots"),
        (msg("variants", context="detail of a plugin"), "koikoi_variants"),
    ):
        if offers := plugin.mapping(hook):
            yield label, listed(code(f"{name}:{offer}") for offer in offers)


def _counters(plugin: Plugin) -> Iterator[tuple[str, str]]:
    """A plugin's counters, with its options at their defaults."""
    try:
        counters = plugin.items("koikoi_counters", Counter) or ()
    except PluginError:
        if "koikoi_options_schema" not in plugin.hooks:
            raise
        yield (
            msg("counters", context="detail of a plugin"),
            msg("not known until its options are given"),
        )
        return
    for row in counters:
        yield (
            msg("counter", context="detail of a plugin"),
            _entry(row.id, counter_in_words(row), row.description),
        )


@command.command("new")
@click.argument("name")
@click.option("--package", is_flag=True, help="Make an installable package, with a test.")
@language_option
@debug_option
def new_plugin(name: str, package: bool) -> None:
    """Write a working plugin, and a variant that uses it."""
    name = fold(name.removesuffix(".py"))
    module = name.replace("-", "_")
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name) or name.startswith("test-"):
        raise KoikoiError(
            msg(
                "{name} cannot name a plugin. "
                "Use letters, digits and hyphens, as in animal-run, and do not start with test-.",
                name=quote(name),
            )
        )
    reserved = {*sys.stdlib_module_names, *keyword.kwlist, "koikoi", "yaml", "setup", "conftest"}
    if name in Catalogue().by_name or module in reserved:
        raise KoikoiError(
            msg(
                "the name {name} is taken, by a plugin or by Python. Choose another.",
                name=quote(name),
            )
        )

    module = f"koikoi_{module}" if package else module
    fill = partial(starter, name=name, module=module, title=name.replace("-", " ").title())
    if package:
        source = fill("plugin.py", imports="from pathlib import Path\n\n")
        layout = {
            f"{name}/pyproject.toml": fill("pyproject.toml"),
            f"{name}/src/{module}/__init__.py": source + fill("variants_hook.py"),
            f"{name}/src/{module}/{name}.yaml": fill("plugin_variant.yaml"),
            f"{name}/tests/test_{module}.py": fill("test_plugin.py"),
        }
        steps = [
            f"pip install --editable ./{name} pytest",
            f"pytest {name}",
            f"koikoi play {name}:{name}",
        ]
    else:
        layout = {
            f"{module}.py": fill("plugin.py", imports=""),
            f"{name}.yaml": fill("plugin_variant.yaml"),
        }
        steps = [
            f"koikoi {action} {name}.yaml --plugin-path {module}.py"
            for action in ("validate", "play")
        ]
    create_files({Path(path): text for path, text in layout.items()})
    out = screen()
    for path in layout:
        out.say_whole(msg("Wrote {file}", file=code(path)))
    out.say_whole(msg("Next:", context="before commands to run"))
    for step in steps:
        out.say_whole(code(f"  {step}"))
