"""Which language the command line speaks, and that its small commands speak it throughout."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import koikoi
from koikoi.cli.root import COMMANDS
from koikoi.cli.starters import variant as starter
from koikoi.lint.diff import differences
from support import KOIKOI, posix_only, run, run_process
from support.pseudo import PSEUDO, unmarked

MODS = {"en": "Mods", "ja": "追加ルール", "ko": "추가 규칙", "zh": "附加规则"}


def language_of_list(output):
    [lang] = [lang for lang, heading in MODS.items() if heading in output.splitlines()]
    return lang


@pytest.mark.parametrize(
    ("command", "lang"),
    [("list --lang ja", "ja"), ("--lang ko list", "ko"), ("list --lang zh_CN", "zh")],
)
def test_lang_goes_on_either_side_of_the_command(command, lang):
    assert language_of_list(run(*command.split()).stdout) == lang


@pytest.mark.parametrize(
    "command", ["--lang ja plugins new a", "plugins --lang ja new a", "plugins new a --lang ja"]
)
def test_lang_goes_anywhere_around_an_inner_command(command):
    assert "次の手順" in run(*command.split()).stdout


@pytest.mark.parametrize(
    "command", ["list --lang ja --lang ko", "--lang en list --lang ko", "--lang ja --lang ko list"]
)
def test_lang_is_refused_twice(command):
    result = run(*command.split())
    assert (result.exit_code, "--lang takes one value" in result.stderr) == (2, True)


@pytest.mark.parametrize("tag", ["fr", "", "../ja"])
def test_an_unknown_language_is_refused_with_the_choices(tag):
    result = run("list", "--lang", tag)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"koikoi does not speak '{tag}'. Choose en, ja, ko" in result.stderr


@pytest.mark.parametrize(
    ("variables", "lang"),
    [
        ({"LANG": "ko_KR.UTF-8"}, "ko"),
        ({"LANG": "ko_KR.UTF-8", "LC_MESSAGES": "ja_JP.UTF-8"}, "ja"),
        ({"LANG": "ko_KR.UTF-8", "LANGUAGE": "fr:zh_CN"}, "zh"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
        ({"LANG": "ja_JP.UTF-8", "LANGUAGE": "ja", "LC_ALL": "C"}, "en"),
        ({"LANG": "POSIX", "LANGUAGE": "ja"}, "en"),
    ],
)
def test_the_locale_chooses_unless_lang_does(monkeypatch, variables, lang):
    monkeypatch.delenv("LANGUAGE")
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert language_of_list(run("list").stdout) == lang
    assert language_of_list(run("list", "--lang", "ko").stdout) == "ko"


@pytest.mark.parametrize(
    ("locale", "encoding", "lang"),
    [("ja", "latin-1", "en"), ("ko", "cp932", "en"), ("ja", "cp932", "ja"), ("ko", "euc-kr", "ko")],
)
def test_a_stream_that_lacks_the_locales_letters_gets_english(locale, encoding, lang):
    environment = os.environ | {"LANGUAGE": locale, "PYTHONIOENCODING": encoding}
    output = run_process("list", env=environment).stdout.decode(encoding)
    assert (language_of_list(output), "\\u" in output) == (lang, False)


def test_help_imports_no_catalogue():
    command = [sys.executable, "-X", "importtime", "-m", "koikoi", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--lang" in result.stdout
    assert re.findall(r"koikoi\.util.*|babel.*", result.stderr) == []


def test_every_command_for_people_offers_lang():
    assert [name for name in COMMANDS if "--lang" not in run(name, "--help").stdout] == ["schema"]


def test_the_schema_is_the_same_for_everyone():
    assert run("--lang", "ja", "schema").stdout == run("schema").stdout


def test_clicks_own_errors_stay_english():
    result = run("--lang", "ja", "list", "--nothing")
    assert (result.exit_code, result.stderr.isascii()) == (2, True)


@pytest.mark.parametrize(
    ("command", "exit_code"),
    [
        ("plya", 2),
        ("simulate standard --seed 1 --seed 2", 2),
        ("simulate standard --set rounds", 2),
        ("simulate standard --players greedy", 2),
        ("simulate standard --players greedy,human", 2),
        ("simulate standard --players greedy,gredy", 2),
        ("simulate standard --players greedy,random,random", 2),
        ("simulate teams --players greedy,random", 2),
        ("simulate standard --against teams --players greedy,random", 2),
        ("simulate standard --sweep rounds", 2),
        ("simulate standard --sweep rounds=1 --sweep rounds=2", 2),
        ("simulate mine.yaml --html mine.yaml", 1),
        ("simulate standard --html mine.yaml", 1),
        ("simulate standard --html no/such.html", 1),
        ("serve --public-url nowhere", 2),
        ("schema --record --scorebook", 2),
        ("schema --output schema.json", 0),
        ("new mine.yaml", 1),
        ("new ours.yaml", 0),
        ("plugins new 9", 1),
        ("plugins new json", 1),
        ("plugins new ours --package", 0),
    ],
)
def test_what_a_command_says_is_all_translated(write, command, exit_code):
    write("mine.yaml", "extends: standard")
    result = run("--lang", PSEUDO, *command.split())
    assert (result.exit_code, bool(result.output), unmarked(result.output)) == (exit_code, True, [])


def test_a_repeat_is_refused_in_the_language_given_after_it():
    assert "エラー" in run("simulate", "standard", "--seed=1", "--seed=2", "--lang=ja").stderr


@pytest.mark.parametrize("command", ["list", "plugins list"])
def test_the_lists_are_all_translated(command):
    assert unmarked(run(*command.split(), "--lang", PSEUDO).stdout) == []


def test_a_list_has_the_id_to_type_and_the_readers_name():
    assert re.search(r"^  go-stop +고스톱: ", run("list", "--lang", "ko").stdout, re.MULTILINE)
    assert not re.search(r"^  go-stop +go-stop", run("list").stdout, re.MULTILINE)


def test_a_plugin_shows_its_own_translations_or_else_its_english(plugin):
    plugin(
        """
        @hookimpl
        def koikoi_options_schema():
            return {"type": "object", "properties": {
                "cups": Schema.number({"en": "How many", "ko": "술잔의 수"}, 1),
                "rain": {"type": "boolean", "description": "Whether {it} rains"},
            }}
        """
    )
    output = run("plugins", "list", "--plugin-path", "plugins", "--lang", "ko").stdout
    own = " ".join(output.split("\nhouse ")[1].split("\n\n")[0].split())
    assert [words for words in ("술잔의 수", "Whether {it} rains") if words not in own] == []


@posix_only
def test_serve_speaks_at_the_terminal():
    command = [*KOIKOI, "serve", "--port", "0", "--no-browser", "--lang", PSEUDO]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            said = "".join(server.stdout.readline() for _ in range(3))
        finally:
            server.terminate()
    assert ("http://127.0.0.1:" in said, unmarked(said)) == (True, [])


def switched_on(file):
    """A starter, with each of its suggested lines in use."""
    return re.sub(r"(?m)^#(?=\w|  )", "", Path(file).read_text("utf-8"))


@pytest.mark.parametrize("lang", ["ja", "ko", "zh"])
def test_a_starter_has_the_same_rules_in_every_language(write, lang):
    run("new", "en/ours.yaml")
    run("new", "ours.yaml", "--lang", lang)
    assert run("validate", "--strict", "ours.yaml").exit_code == 0
    assert MODS[lang] in Path("ours.yaml").read_text("utf-8")
    english, own = (
        koikoi.load_variant(write(file, switched_on(file)))
        for file in ("en/ours.yaml", "ours.yaml")
    )
    assert ("night-birds" in own.yaku, differences(english, own)) == (True, [])


def test_a_starters_comments_are_all_translated():
    run("new", "ours.yaml", "--lang", PSEUDO)
    comments = re.findall(r"(?:^|  )# (\S.*)", Path("ours.yaml").read_text("utf-8"), re.MULTILINE)
    assert (len(comments) > 10, unmarked(" ".join(comments))) == (True, [])


def test_no_translation_can_break_a_starter(monkeypatch):
    run("new", "en/ours.yaml")
    monkeypatch.setattr(starter, "render", lambda text, lang: "a: {b}, 'c #\nrounds: 1\u2028$d")
    run("new", "ours.yaml")
    english, own = (yaml.safe_load(switched_on(file)) for file in ("en/ours.yaml", "ours.yaml"))
    assert own["rounds"] == english["rounds"]
    assert own["modifiers"]["dealer-bonus"].keys() == {"name", "when", "add"}
    assert yaml.safe_load(Path("ours.yaml").read_bytes()) == {"name": "ours", "extends": "standard"}
