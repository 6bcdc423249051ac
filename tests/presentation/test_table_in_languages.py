"""The terminal's table in each language: whole, within the screen, and typeable."""

import io
import random

import pytest
from rich.cells import cell_len

import koikoi
from koikoi.cli.session.answers import options_of, read_answer
from koikoi.game.bots.search import Option, SearchBot
from koikoi.game.record import HUMAN
from koikoi.presentation.scene.builder import scene_for
from koikoi.presentation.scene.hints import hint_for
from koikoi.presentation.scene.names import move_words, names_of
from koikoi.presentation.terminal import guide, story
from koikoi.presentation.terminal.board import TableDrawing
from koikoi.presentation.terminal.card_text import with_kind
from koikoi.presentation.terminal.scores import scoreboard
from koikoi.presentation.terminal.screen import Screen
from koikoi.testing import deal
from koikoi.util.korean import PAIRS
from koikoi.util.messages import render
from support import GAMES, MODS, RULE_SETS, standard
from support.pseudo import PSEUDO, unmarked

BUNDLED = [*GAMES, *RULE_SETS, *MODS]
LANGUAGES = ("ja", "ko", "zh")


@pytest.fixture(autouse=True)
def _any_hint(monkeypatch):
    """Rank moves at random, which is quick, and calls for every kind of reason."""

    def rank(_bot, view, rng):
        return [
            Option(move, rng.uniform(-5, 5), rng.random(), rng.randint(-1, 1), rng.uniform(-2, 2))
            for move in rng.sample(view.legal_moves, len(view.legal_moves))
        ]

    monkeypatch.setattr(SearchBot, "rank", rank)


def scenes_of(name):
    """The match and the scene, through two deals. Most plain plays of a card are passed over."""
    variant = koikoi.load_variant(name)
    match, rng = koikoi.Match(variant, 1), random.Random(1)
    kinds = [HUMAN, "greedy", "easy", "search:9", "greedy"][: variant.players]
    names = names_of(kinds, kinds, 0)
    while len(match.results) < 2 and not match.is_over:
        if {move.kind for move in match.legal_moves} != {"play"} or rng.random() < 0.1:
            yield match, scene_for(match, match.seat, names)
        match.apply(rng.choice(match.legal_moves))
    for number in range(len(match.results)):
        yield match, scene_for(match, None, names, number)


def drawn(match, scene, lang):
    screen = Screen(io.StringIO(), lang)
    lines = TableDrawing(scene, screen).lines()
    if scene.outcome:
        lines += story.log_lines(scene.log, screen) + story.outcome_lines(scene.outcome, screen)
        lines += scoreboard(scene, screen) + guide.yaku_lines(scene, match.variant, screen)
        lines += guide.help_lines(match.variant, screen) + guide.deck_lines(match.variant, screen)
    else:
        lines += story.question_lines(scene, scene.decision, screen)
        lines += guide.hint_lines(hint_for(match, scene), options_of(scene), scene.call, screen)
    return [line.plain for line in lines]


@pytest.mark.parametrize("name", BUNDLED)
@pytest.mark.sweep
def test_nothing_is_left_in_english_and_every_line_fits(name):
    for match, scene in scenes_of(name):
        assert unmarked("\n".join(drawn(match, scene, PSEUDO))) == []
        for lang in LANGUAGES:
            for line in drawn(match, scene, lang):
                assert cell_len(line) <= 80, line
                assert not any(pair in line for pair in PAIRS), line
                assert not line.lstrip().startswith(tuple("、。，；：」）”")), line


@pytest.mark.parametrize("name", BUNDLED)
@pytest.mark.sweep
def test_every_choice_can_be_typed_as_it_is_printed(name):
    for _, scene in scenes_of(name):
        for choice in scene.decision.choices if scene.decision else ():
            move = choice.move
            for lang in ("en", *LANGUAGES):
                printed = [move_words(move, scene.call)]
                if move.kind != "do":  # a plugin's moves may share a label
                    printed.append(choice.label)
                if move.kind == "play" and lang != "en":  # English prints the month apart
                    printed.append(with_kind(move.cards[0]))
                assert {read_answer(render(one, lang), scene, lang) for one in printed} == {move}


@pytest.mark.parametrize(
    ("eleventh", "lang", "typed", "card"),
    [
        ("willow", "ja", "１", "crane"),
        ("willow", "ja", "ｃｒａｎｅ", "crane"),
        ("willow", "ja", "ｐｌａｙ　ｃｒａｎｅ", "crane"),
        ("willow", "zh", "2。", "plum-chaff-1"),
        ("willow", "ja", "梅のカス", "plum-chaff-1"),
        ("willow", "ko", "swallow", "swallow"),
        ("willow", "ja", "11月", "swallow"),
        ("willow", "ko", "11월", "phoenix"),
        ("paulownia", "ja", "11月", "phoenix"),
        ("paulownia", "en", "Nov", "phoenix"),
        ("paulownia", "en", "december", "swallow"),
    ],
)
def test_an_answer_means_what_the_table_shows(eleventh, lang, typed, card):
    variant = standard(hand_size=4, eleventh_month=eleventh)
    scene = scene_for(deal(variant, hand="crane plum-chaff-1 swallow phoenix"), 0)
    assert str(read_answer(typed, scene, lang)) == f"play {card}"


@pytest.mark.parametrize(
    ("lang", "text", "lines"),
    [
        # The tenth character would end the line, but its full stop must go with it.
        ("ja", "あいうえおかきくけこ。さ", ["あいうえおかきくけ", "こ。さ"]),
        ("zh", "一二三四五六七八九“十”", ["一二三四五六七八九", "“十”"]),
        ("ja", "あいうえおかきくけ10点", ["あいうえおかきく", "け10点"]),
        ("ja", "ab あいうえおかきくけこさ", ["ab あいうえおかきく", "けこさ"]),
        ("ko", "가나다라 마바사아 자차카타", ["가나다라 마바사아", "자차카타"]),
    ],
)
def test_lines_break_as_the_language_does(monkeypatch, lang, text, lines):
    monkeypatch.setenv("COLUMNS", "20")
    screen = Screen(io.StringIO(), lang)
    for wrapped in (
        screen.lines(screen.text(text)),
        screen.hanging("", text),
        screen.lines(screen.grid([[text]], gap=0)),
    ):
        assert [line.plain for line in wrapped] == lines
