"""The real command, through a pseudo-terminal."""

import random
import re

import pytest

import koikoi
from support import posix_only, run
from support.table_text import shows
from support.terminal import Terminal

pytestmark = posix_only


def start(*arguments, rounds=2, players="human,greedy", seed=12, **options):
    flags = ("--set", f"rounds={rounds}", "--players", players, "--seed", seed, "--save", "g.json")
    terminal = Terminal("play", *flags, *arguments, **options)
    terminal.wait()
    return terminal


def saved():
    return koikoi.Match.resume(koikoi.load_record("g.json"))


def this_deal(terminal):
    return re.split(r"Round \d+: [\w ]+ dealt", terminal.text)[-1]


def any_answer(terminal, rng):
    numbers = re.search(r"\[1-(\d+)", terminal.text.splitlines()[-1])
    return str(rng.randint(1, int(numbers[1]))) if numbers else "1"


def prompt_of(terminal):
    return terminal.text.splitlines()[-1]


def unseen(view):
    return view.unseen - {card for cards in view.shown for card in cards}


@pytest.mark.parametrize(
    ("rules", "seats"),
    [
        ("seven-hand", 2),
        ("standard", 2),
        ("ten-hand", 2),
        ("wild-lightning", 2),
        ("yakuza", 2),
        ("ten-hand --mod draw-first", 2),
        ("--mod miss-to-hand --mod dealer-takes-four", 2),
        ("--mod play-out-stock --mod both-score --mod best-yaku-only", 2),
        ("--mod three-players --mod caller-pays --set first_dealer=later-month", 3),
        ("--mod three-players --mod draw-first --set unfinished_call=lose", 3),
        ("--mod four-players --set tied_cut=higher-card", 4),
        ("--mod teams", 4),
        ("--mod teams --mod play-out-stock --mod both-score", 4),
    ],
)
@pytest.mark.sweep
def test_a_whole_match_fits_80x24_and_shows_no_hidden_card(rules, seats):
    terminal = start(*rules.split(), players="human" + ",greedy" * (seats - 1))
    rng, decisions, going = random.Random(0), 0, True
    while going:
        if "Press Enter" not in prompt_of(terminal):
            view, text = saved().view(0), this_deal(terminal)
            assert all(shows(text, card) for card in view.hand | view.field), text
            assert not any(shows(text, card) for card in unseen(view)), text
            assert f"Round {view.round} of 2" in text
            if view.legal_moves[0].kind == "play":
                latest = {e.seat: e.card for e in view.events if e.kind == "play" and e.seat}
                news = text.split("── Round")[0]
                is_second_card = "second card" in text
                assert is_second_card or all(card.id in news for card in latest.values()), text
            decisions += 1
        elif "Field" in terminal.fresh.decode():
            assert re.search(r"── Round \d of 2.*\nField", terminal.text, re.DOTALL), terminal.text
        going = terminal.type(any_answer(terminal, rng))
    assert decisions >= 6
    assert re.search(r"Total +{} +{}".format(*saved().totals), terminal.text)
    assert terminal.exit_code() == 0


@pytest.mark.parametrize(
    ("players", "mods", "names"),
    [
        ("human,human", (), ["Player 1", "Player 2"]),
        ("Aki,花子,[red]Ben", ("--mod", "three-players"), ["Aki", "花子", "[red]Ben"]),
        ("Aki,greedy,Ben,greedy", ("--mod", "teams"), ["Aki", None, "Ben", None]),
    ],
)
@pytest.mark.slow
def test_people_never_see_each_others_hands(players, mods, names):
    terminal, rng, hand_overs = start(*mods, players=players, rounds=1), random.Random(0), 0
    going = True
    while going:
        match, text, prompt = saved(), this_deal(terminal), prompt_of(terminal)
        is_hand_over = "Pass the keyboard" in prompt
        hidden = match.view().unseen | (match.view().hand if is_hand_over else ())
        if "Press Enter" not in prompt:
            assert not any(shows(text, card) for card in hidden), text
        assert not is_hand_over or f"to {names[match.seat]}, then" in prompt
        hand_overs += is_hand_over
        going = terminal.type(any_answer(terminal, rng))
    assert hand_overs >= 3
    assert b"\x1b[3J" in terminal.output, "what has scrolled off is wiped too"


@pytest.mark.slow
def test_undo_goes_back_to_the_last_decision_from_every_kind_of_prompt():
    cup = ("--mod", "cup-by-choice", "--set", "yaku.animals.needs=[{count: 3, of: animal}]")
    terminal, undone_at = start(*cup, seed=16), set()
    terminal.type("undo")
    assert "no move that can be taken back" in terminal.text
    while "scoreboard" not in prompt_of(terminal):
        if "next deal" in prompt_of(terminal):
            terminal.type("")
            continue
        before, asked = saved().record(), prompt_of(terminal)
        terminal.type("1")
        after = saved().record()
        undone_at.add(re.split(r" \[|:", prompt_of(terminal))[0])
        terminal.type("undo")
        assert (saved().record(), prompt_of(terminal)) == (before, asked)
        terminal.type("1")
        assert saved().record() == after
    pauses = {"Press Enter for the next deal", "Press Enter for the scoreboard"}
    assert undone_at == {"Play", "Take", "Count it as", "Stop or koi-koi?", *pauses}


def test_the_call_prompt_says_what_stopping_really_pays():
    terminal = start("--set", "modifiers.m={name: Triple, times: 3}", rounds=12)
    while "Stop or koi-koi?" not in terminal.text.splitlines()[-1]:
        assert terminal.type("1")
    pays = saved().view().scoresheet
    assert pays.score == pays.points * (6 if pays.points >= 7 else 3)
    assert re.search(rf"Stopping now pays +{pays.score}\n", terminal.text)
    assert all(words in terminal.text for words in ("やめた", "こいこい", "After a call you need"))
    assert re.search(r"Greedy bot (is (not )?close to|has )", terminal.text)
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
