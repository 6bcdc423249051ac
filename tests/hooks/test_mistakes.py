"""A plugin's mistake is an error that names the plugin, the hook or rule, and the line."""

import pytest

import koikoi
from support import codes, played, refusal, run


def hook(name, answer):
    return f"@hookimpl\ndef koikoi_{name}: return {answer}"


def yaku_worth(answer):
    return hook("yaku()", f"[Yaku('odd', points=lambda position: {answer})]")


# The `plugin` fixture puts one import line above each source.
@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("\n\nimport no_such_module", 4, "ModuleNotFoundError"),
        ("def broken(:", 2, "SyntaxError"),
        ("import sys\nsys.exit(3)", 3, "sys.exit(3)"),
        (hook("yakus()", "[]"), 2, "Did you mean 'koikoi_yaku'?"),
        ("def koikoi_yaku(): return []", 2, "@hookimpl"),
        (hook("yaku(opts)", "[]"), 2, "'opts'"),
        (hook("yaku()", "Yaku('a', points=1)"), 2, "a list of Yaku"),
        (hook("yaku()", "[{'id': 'a'}]"), 2, "a list of Yaku"),
        (hook("yaku()", "[Yaku('a', pionts=1)]"), 3, "pionts"),
        (hook("yaku()", "[Yaku('a', points=1), Yaku('A', points=2)]"), 2, "twice"),
        (hook("options_schema()", "{'type': 'thing'}"), 2, "koikoi_options_schema"),
        (hook("options_schema()", "{'n': {'type': 'integer'}}"), 2, 'under "properties"'),
        (
            hook("options_schema()", "{'properties': {'n': {'type': 'integer', 'default': '3'}}}"),
            2,
            "default for n",
        ),
        (hook("yaku()", "map(lambda n: 1 / n, [0])"), 3, "ZeroDivisionError"),
        ("class Rules:\n    @hookimpl\n    def koikoi_yaku(self): ...", 3, "inside the class"),
        (hook("validate()", "['wrong']"), 2, "a list of Problem"),
        ("@hookimpl(tryfirst=True)\ndef koikoi_yaku(): return []", 2, "order"),
    ],
)
def test_a_mistake_in_loading(plugin, source, line, words):
    [error] = refusal("standard", **plugin(source))
    assert error.code == "plugin-failed"
    assert f"house.py:{line}: plugin house: " in error.message
    assert words in error.message


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (yaku_worth("1 / 0"), r"odd .* raised ZeroDivisionError"),
        (yaku_worth("__import__('sys').exit()"), r"odd .* called sys\.exit"),
        (yaku_worth("1.5"), r"odd .* returned 1\.5"),
        (yaku_worth("None"), r"odd .* returned None"),
        (yaku_worth("10**5000"), r"odd .* returned an enormous number"),
        (yaku_worth("-2**32"), r"odd .* within"),
        (yaku_worth("position.points"), r"odd .* not available in a yaku"),
        (yaku_worth("'crain' in position.captured"), r"odd .* Did you mean 'crane'"),
        (yaku_worth("setattr(position, 'calls', 1)"), r"odd .* AttributeError"),
        (hook("captures(card)", "[[card]]"), "koikoi_captures offered .* not on the field"),
        (hook("captures()", "[]"), "koikoi_captures returned no choice"),
        (hook("captures(position)", "list(position.field)"), "koikoi_captures .* list of cards"),
        (hook("playable()", "[]"), "koikoi_playable left no card"),
        (hook("playable(position)", "position.field"), "koikoi_playable offered"),
        (hook("may_stop()", "'yes'"), "koikoi_may_stop returned 'yes'"),
        (hook("may_call()", "0.5"), "koikoi_may_call returned 0.5"),
        (hook("payments()", "3"), "koikoi_payments .* each seat"),
        (hook("payments()", "(0.5, 0)"), "koikoi_payments .* whole number"),
        (hook("next_dealer()", "2"), "koikoi_next_dealer .* 0 or 1"),
        (hook("match_over()", "'no'"), "koikoi_match_over returned 'no'"),
    ],
)
def test_a_mistake_in_play(plugin, source, words):
    arguments = plugin(source)
    with pytest.raises(koikoi.PluginError, match=rf"house\.py:[23]: plugin house: .*{words}"):
        played(koikoi.load_variant(**arguments))
    assert codes("standard", **arguments) == ["trial-failed"]


def test_a_bot_that_cheats_is_named(plugin):
    plugin(hook("bots()", "{'cheat': lambda view, rng: 'stop'}"))
    result = run("play", "--players", "house:cheat,random", "--plugin-path", "plugins")
    assert result.exit_code == 1
    assert "the bot house:cheat returned 'stop'" in result.stderr


def test_a_row_is_checked_as_yaml_is(plugin):
    [error] = refusal(
        "standard", **plugin(hook("yaku()", "[Yaku('a', needs=['crain'], points=1)]"))
    )
    assert (error.code, error.line, error.hint) == ("unknown-set", 2, "Did you mean 'crane'?")
    assert error.file.endswith("house.py")


def test_two_plugins_with_one_yaku_id(plugin):
    for name in ("east", "west"):
        plugin(yaku_worth(1), name=name)
    document = {"extends": "standard", "plugins": {"east": True, "west": True}}
    [error] = refusal(document, plugin_path=["plugins"])
    assert all(word in error.message for word in ("east", "west", "'odd'"))


def test_a_file_cannot_shadow_an_installed_plugin(plugin):
    plugin(yaku_worth(1), name="month_run")
    [error] = refusal("month-run", plugin_path=["plugins"])
    assert "two plugins have this name" in error.message


def test_a_broken_plugin_is_listed_and_stops_nothing_else(plugin):
    plugin("raise SystemExit(2)")
    listing = run("plugins", "list", "--plugin-path", "plugins")
    assert listing.exit_code == 0
    assert "broken: " in listing.stdout
    assert "wild-lightning" in listing.stdout
    assert run("validate", "month-run", "--plugin-path", "plugins").exit_code == 0


def test_a_game_stays_saved_when_a_plugin_fails_and_resumes_once_it_is_mended(plugin):
    plugin(hook("payments(result)", "1 / 0 if result.round == 2 else None"))
    with_plugin = ("--plugin-path", "plugins")
    start = ("play", "--set", "plugins.house=on", "--players", "human,random", "--seed", 1)
    failed = run(*start, "--save", "g.json", *with_plugin, typed="1\n" * 999)
    assert failed.exit_code == 1
    assert "koikoi_payments raised ZeroDivisionError" in failed.stderr
    assert koikoi.Match.resume(koikoi.load_record("g.json", plugin_path=["plugins"])).round == 2
    plugin(hook("payments()", "None"))
    assert run("play", "--resume", "g.json", *with_plugin, typed="1\n" * 999).exit_code == 0
    assert koikoi.load_record("g.json", plugin_path=["plugins"]).totals


def test_a_plugin_cannot_take_the_id_of_a_yaku_in_yaml(plugin):
    [error] = refusal("standard", **plugin(hook("yaku()", "[Yaku('animals', points=20)]")))
    assert (
        "plugin house: koikoi_yaku cannot add the yaku 'animals': standard.yaml:" in error.message
    )


def test_a_forgotten_return_is_not_silent(plugin):
    [warning] = koikoi.load_variant(**plugin(hook("yaku()", "None"))).warnings
    assert (warning.line, "returned None" in warning.message) == (2, True)


@pytest.mark.parametrize(
    ("hook", "words"),
    [
        ("koikoi_wild_cards(): return ['lightning']", "without a koikoi_captures"),
        ("koikoi_match_winner(): yield 0", "yield"),
    ],
)
def test_a_hook_that_could_never_work_is_refused_at_once(plugin, hook, words):
    with pytest.raises(koikoi.KoikoiError, match=words):
        koikoi.load_variant(**plugin(f"@hookimpl\ndef {hook}"))


def test_what_a_hook_that_yields_returns_is_not_lost_in_silence(plugin):
    source = """
        from koikoi.effects import Pay

        @hookimpl
        def koikoi_after_turn(table):
            if table.calls > 50:
                yield Pay(1, to=0)
            return [Pay(2, to=0)]
    """
    with pytest.raises(koikoi.PluginError, match="what it returns would be lost"):
        played(koikoi.load_variant(**plugin(source)), 1)


def test_a_misspelt_wild_card_is_a_diagnostic(plugin):
    source = hook("wild_cards()", "['swalow']") + "\n" + hook("captures()", "None")
    assert codes("standard", **plugin(source)) == ["plugin-failed"]
