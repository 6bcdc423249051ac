"""The real command, through a pseudo-terminal."""

import random
import re

import pytest

import koikoi
from koikoi.render.terminal.card_text import month_label, with_kind
from support import posix_only, run
from support.terminal import Terminal

pytestmark = posix_only


def start(*arguments, rounds=2, players="human,greedy", **options):
    flags = ("--set", f"rounds={rounds}", "--players", players, "--seed", 12, "--save", "g.json")
    terminal = Terminal("play", *flags, *arguments, **options)
    terminal.wait()
    return terminal


def saved():
    return koikoi.Match.resume(koikoi.load_record("g.json"))


def shows(text, card):
    """By its id, or by its short name under its month, as the field and the hand have it."""
    month, name = month_label(card.month), re.escape(with_kind(card).plain)
    by_month = rf"(?<!\d){month}(:[^|\n]*| +){name}"
    return bool(re.search(rf"(?<![\w-]){card.id}(?![\w-])|{by_month}", text))


def this_deal(terminal):
    return re.split(r"Round \d+: [\w ]+ dealt", terminal.text)[-1]


def any_answer(terminal, rng):
    numbers = re.search(r"\[1-(\d+)", terminal.text.splitlines()[-1])
    return str(rng.randint(1, int(numbers[1]))) if numbers else "1"


@pytest.mark.parametrize("variant", ["seven-hand", "standard", "ten-hand", "wild-lightning"])
def test_a_whole_match_fits_80x24_and_shows_no_hidden_card(variant):
    terminal, rng, decisions = start(variant), random.Random(0), 0
    going = True
    while going:
        if "next deal" not in terminal.text.splitlines()[-1]:
            view, text = saved().view(0), this_deal(terminal)
            assert all(shows(text, card) for card in view.hand | view.field), text
            assert not any(shows(text, card) for card in view.unseen), text
            assert f"Round {view.round} of 2" in text
            decisions += 1
        going = terminal.type(any_answer(terminal, rng))
    assert decisions >= 6
    assert re.search(r"Total +{} +{}".format(*saved().totals), terminal.text)
    assert terminal.exit_code() == 0


def test_two_people_never_see_each_others_hands():
    terminal, rng, hand_overs = start(players="human,human", rounds=1), random.Random(0), 0
    going = True
    while going:
        match, text = saved(), this_deal(terminal)
        is_hand_over = "Pass the keyboard" in text.splitlines()[-1]
        hidden = match.view().unseen | (match.view().hand if is_hand_over else ())
        if "next deal" not in text.splitlines()[-1]:
            assert not any(shows(text, card) for card in hidden), text
        hand_overs += is_hand_over
        going = terminal.type(any_answer(terminal, rng))
    assert hand_overs >= 4
    assert b"\x1b[3J" in terminal.output, "what has scrolled off is wiped too"


def test_the_call_prompt_says_what_stopping_really_pays():
    terminal = start("--set", "modifiers.m={name: Triple, times: 3}", rounds=12)
    while "Stop or koi-koi?" not in terminal.text.splitlines()[-1]:
        assert terminal.type("1")
    pays = saved().view().scoresheet
    assert pays.score == pays.points * (6 if pays.points >= 7 else 3)
    assert re.search(rf"Stopping now pays +{pays.score}\n", terminal.text)
    assert all(words in terminal.text for words in ("やめた", "こいこい", "Greedy bot is close to"))
    terminal.type("stop")
    assert [r.score for r in saved().results if r.ending == "stop"][-1] == pays.score


def test_questions_at_the_prompt_make_no_move():
    terminal = start()
    before = saved().record()
    for word, answer in (
        ("help", "koi-koi to play on"),
        ("cards", "Dec Paulownia"),
        ("yaku", "the moon and the sake cup"),
        ("rules", "Deal 8 cards"),
        ("", "Play 2 rounds"),
        ("q", "Play [1-8"),
        ("hint", f"Hint: {saved().ask(koikoi.load_bot('search'))}."),
    ):
        terminal.type(word)
        assert answer in terminal.text
    assert len(re.findall(r"[-+]\d+\.\d +\d+% +\d\) play", terminal.text)) == 8
    assert not terminal.type("quit")
    assert (terminal.exit_code(), saved().record()) == (0, before)


def test_ctrl_c_says_how_to_resume():
    terminal = start()
    terminal.child.sendintr()
    assert terminal.exit_code() == 130
    assert terminal.text.endswith("koikoi play --resume g.json")


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_is_for_terminals_without_no_color(no_color, coloured):
    assert (b"\x1b[" in start(NO_COLOR=no_color).output) == coloured


def test_a_narrow_terminal_keeps_the_last_move_in_sight():
    terminal = start("ten-hand", size=(24, 40), NO_COLOR="1")
    terminal.type("1")
    assert "Greedy bot played" in terminal.text or "can take" in terminal.text
    assert max(map(len, terminal.output.decode().splitlines())) <= 40


def test_another_file_is_overwritten_only_after_a_yes(write):
    write("g.json", "mine")
    refusing = start()
    refusing.type("")
    assert refusing.exit_code() == 1
    assert start().type("y")
    assert saved().round == 1


def test_a_replay_steps_forward_back_and_by_round():
    run("play", "dojo", "--players", "greedy,random", "--seed", 1, "--save", "g.json")
    terminal = Terminal("replay", "g.json", NO_COLOR="1")
    terminal.wait()
    terminal.type("")
    second = terminal.fresh.split(b"\n", 1)[1]
    terminal.type("")
    assert not terminal.fresh.endswith(second)
    terminal.type("b")
    assert terminal.fresh.endswith(second)
    terminal.type("3")
    assert b"Round 3 of 3" in terminal.fresh
    terminal.type("q")
    assert terminal.exit_code() == 0
