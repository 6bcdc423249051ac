"""`play` and `replay` in Japanese, Korean and Chinese."""

import random
import re
from pathlib import Path

import pytest

import koikoi
from koikoi.presentation.scene.builder import scene_for
from koikoi.util.messages import as_text, render
from support import posix_only, run
from support.pseudo import PSEUDO, unmarked
from support.terminal import Terminal

GAME = ("--set=rounds=2", "--set=name=家", "--seed", "12", "--save", "g.json", "--overwrite")
# Of all that is printed, only a prompt is bold and ends in a colon and a space.
PROMPT = r"(\xef\xbc\x9a|\]:|\xeb\x8b\xa4:)\x1b\[0m $"


def play(lang, *answers, players="human,easy"):
    typed = "".join(f"{answer}\n" for answer in answers)
    return run("play", *GAME, "--players", players, "--lang", lang, typed=typed)


@pytest.mark.parametrize(
    ("lang", "commands"),
    [
        ("ja", "ヘルプ,役,札一覧,盤面,ルール,１,待った,終了"),
        ("ko", "도움말,족보,패 목록,판 보기,규칙,1,무르기,종료"),
        ("zh", "帮助,役,牌表,牌桌,规则,1,悔牌,ｑｕｉｔ"),
    ],
    ids=["ja", "ko", "zh"],
)
def test_each_command_does_what_its_english_does(lang, commands):
    english = ["help", "yaku", "cards", "table", "rules", "1", "undo", "quit"]
    own, theirs = (play(lang, *words, "1").stdout for words in (commands.split(","), english))
    without_echoes = re.compile(r"[\[［]1-.*")
    assert without_echoes.sub("", own) == without_echoes.sub("", theirs)
    assert not koikoi.load_record("g.json").deals[0].moves[2:]


def test_a_save_is_the_same_in_every_language():
    saves = set()
    for lang in ("en", "ja", "ko", "zh"):
        play(lang, players="greedy,easy")
        saves.add(Path("g.json").read_bytes())
    assert len(saves) == 1


@pytest.mark.parametrize("players", ["human,easy", "human,human", "greedy,random"])
def test_a_session_and_its_replay_have_no_unmarked_english(players):
    slips = ["", "99", "花", "undo", "yes"]
    printed = [
        play(PSEUDO, *slips, *["1"] * 5, players=players),
        run("replay", "g.json", "--lang", PSEUDO),
        run("play", "--resume", "g.json", "--lang", PSEUDO, typed="1\n" * 200),
        run("replay", "--check", "g.json", "g.json", "--lang", PSEUDO),
        run("replay", "--rescore", "g.json", "--lang", PSEUDO),
        run("replay", "g.json", "--round", "9", "--lang", PSEUDO),
    ]
    assert unmarked("\n".join(result.output for result in printed), allowed=slips) == []


@posix_only
@pytest.mark.parametrize(
    ("lang", "rules", "seats"),
    [
        (lang, rules, seats)
        for rules, seats in [("standard", 2), ("go-stop", 3), ("--mod teams", 4), ("ten-hand", 2)]
        for lang in ("ja", "ko", "zh")
    ],
)
@pytest.mark.sweep
def test_the_whole_table_is_on_an_80x24_screen_at_each_decision(lang, rules, seats):
    players = "human" + ",greedy" * (seats - 1)
    flags = (*GAME, "--players", players, "--lang", lang)
    terminal, rng = Terminal("play", *rules.split(), *flags, prompt=PROMPT), random.Random(0)
    going, decisions = terminal.wait(), 0
    while going:
        answer = ""
        if numbers := re.search(r"[\[［]1(?:-(\d+))?", terminal.text.splitlines()[-1]):
            scene = scene_for(koikoi.Match.resume(koikoi.load_record("g.json")), 0)
            table = terminal.text.rpartition("── ")[2]
            assert table.startswith(render(scene.title, lang)), terminal.text
            for card in (*scene.field, *(held.card for held in scene.hand)):
                assert render(as_text(card), lang) in table
            answer, decisions = str(rng.randint(1, int(numbers[1] or 1))), decisions + 1
        going = terminal.type(answer)
    assert decisions > 2
    assert (terminal.exit_code(), koikoi.load_record("g.json").totals is None) == (0, False)
