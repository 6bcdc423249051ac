"""Someone who watches a match, and enters it in a scorebook by answering what is asked."""

import json
from dataclasses import replace
from pathlib import Path

from koikoi import load_variant
from koikoi.game.record import rules_document
from koikoi.game.record_reader import variant_in
from koikoi.game.replay import replay_to_end
from koikoi.kernel import codes, scoring
from koikoi.kernel.state import State
from koikoi.rules.cards import cards_in
from koikoi.rules.effects import Pay
from koikoi.rules.position import Position
from koikoi.rules.result import as_priced
from koikoi.rules.sets import KIND_OF_READING
from koikoi.rules.variant import rulebook
from koikoi.rules.variant_queries import is_played_out
from koikoi.scorebook.book import KeptMatch, Scorebook
from koikoi.scorebook.brief_piles import cuts_of
from koikoi.scorebook.changes import Change, changed, checked_tally
from koikoi.scorebook.draft import draft_of
from koikoi.scorebook.entries import KEYS_OF_PEOPLE, count_sides
from koikoi.scorebook.facts import OF_SEATS
from koikoi.scorebook.forms import form_of
from koikoi.scorebook.reader import entry_from, read_scorebook, settled
from koikoi.scorebook.terms import read_terms
from support.naive_games import cards as naive_cards

NAMES = ("Aiko", "Ben", "Chie", "Dan")
PEOPLE = (*NAMES, "Emi", "Fumi", "Goro", "Hana", "Ivo", "Jun")


def load_scorebook(path):
    """Read a scorebook and settle every match, as the server does one match at a time."""
    book = read_scorebook(path)
    matches = [
        settled(m.rules, m.document, f"{path}: match {n}", lambda r: variant_in(r, path, ()))
        for n, m in enumerate(book.matches, 1)
    ]
    return replace(book, matches=tuple(matches))


def reopened(keeper, edit=lambda match: None):
    """A keeper's match as a scorebook, saved and opened. `edit` may change its document."""
    rules, path = rules_document(keeper.variant), Path("club.json")
    document = json.loads(Scorebook("", rules, (KeptMatch(rules, keeper.tally),)).text())
    edit(document["matches"][0])
    path.write_text(json.dumps(document))
    return load_scorebook(path)


def months(*numbers):
    return sorted(naive_cards.months(*numbers))


class Keeper:
    """One match. A deal is given as the keys of its document, with `cards` for the winner's."""

    def __init__(self, variant="standard", mods=(), dealer=0, people=0, terms=None, **overrides):
        if isinstance(variant, str):
            variant = load_variant(variant, mods=mods, overrides=overrides)
        players = PEOPLE[: people or variant.players]
        self.variant, self.sides = variant, count_sides(variant, len(players))
        terms = read_terms(terms or {}, players)
        self.tally = checked_tally(variant, players, dealer, [], "2026-01-09", terms=terms)

    def entry(self, winner=None, cards="", chaff=0, **deal):
        deal = {"ending": "exhausted" if winner is None else "stop", "winner": winner} | deal
        if cards or chaff:
            deal["sides"] = [dict(side) for side in deal.get("sides", [{}] * self.sides)]
            deal["sides"][winner % self.sides] |= {"captured": cards.split(), "chaff": chaff}
        return entry_from(self.variant, deal, len(self.tally.players))

    def draft(self, *arguments, **deal):
        entry = self.entry(*arguments, **deal)
        return draft_of(self.variant, self.tally, len(self.tally.lines), entry)

    def add(self, *arguments, **deal):
        self.change(len(self.tally.lines), None, self.entry(*arguments, **deal))
        return self.tally.lines[-1].outcome

    def correct(self, place, *arguments, **deal):
        self.change(place, self.tally.entries[place], self.entry(*arguments, **deal))

    def change(self, place, old, new):
        change = Change(self.tally.players, place, len(self.tally.lines), old, new)
        self.tally = changed(self.variant, self.tally, change)

    @property
    def totals(self):
        return [side.total for side in self.tally.sides]


def entered(match, only_asked=True):
    """The tally of a match that was played. Without `only_asked`, every fact is given."""
    keeper = Keeper(match.variant, dealer=match.record().deals[0].dealer)
    for truth in truths_of(match):
        keeper.add(**(answers(keeper, truth) if only_asked else truth))
    return keeper.tally


def truths_of(match):
    """Every fact of each deal that has ended, as its players would see it before it is scored."""
    config, unscored = rulebook(match.variant).config, {}
    hooks = config.moment_hooks

    def watch(state):
        if not state.is_forecast:  # as when a call's score is worked out
            unscored[state.round, state.void_deals] = state.copy()
        hooks[codes.BEFORE_SCORING](state)

    if hooks[codes.BEFORE_SCORING]:
        at = codes.BEFORE_SCORING
        config.moment_hooks = (*hooks[:at], watch, *hooks[at + 1 :])
    try:
        referee = replay_to_end(match.record())
    finally:
        config.moment_hooks = hooks
    start, before = 0, State(config)
    for number, ended in enumerate(referee.ended):
        state = unscored.get((ended.result.round, before.void_deals))
        truth = _facts_of(match.variant, ended, state, before, referee.events[start : ended.events])
        # The manual has the piles of such a game entered after any sweep, and either way must do.
        if number % 2 and truth["ending"] == "exhausted" and is_played_out(match.variant):
            truth["field"] = _ids(as_priced(ended.state).field)
            for side, pile in zip(truth["sides"], as_priced(ended.state).captured, strict=False):
                side["captured"] = _ids(pile)
        yield truth
        start, before = ended.events, ended.state


def answers(keeper, truth):
    """The ending, and then the truth of each fact that is asked for, until no more are."""
    form, people = form_of(keeper.variant), len(keeper.tally.players)
    plain = form.plain_chaff
    unasked = ("ending", "winner", "deal_check", "void", *KEYS_OF_PEOPLE)
    deal = {key: truth[key] for key in unasked if key in truth}
    deal |= {"sides": [{} for _ in range(keeper.sides)], "brief": form.offers_brief}
    if form.last_pile_follows and deal["ending"] == "exhausted":
        deal["sides"][deal.get("playing", [-1])[-1]]["rest"] = True
    asked = set()
    while fresh := {q for q in keeper.draft(**deal).questions if q not in asked}:
        asked |= fresh
        for question in sorted(fresh, key=lambda question: question.needs_names):
            key, whose = question.key, question.whose
            is_of_side = whose is not None and key not in OF_SEATS
            given, true = (d["sides"][whose] if is_of_side else d for d in (deal, truth))
            if key == "counters":
                given.setdefault(key, {})[question.id] = true[key].get(question.id, 0)
            elif key == "holds":
                fitting = [c.value for c in question.choices if c.value <= true[key][question.id]]
                given.setdefault(key, {})[question.id] = max(fitting)
            elif key in ("hands", "hand_sizes", "dealt_hands"):
                blank = [None if key == "hand_sizes" else []] * people
                given.setdefault(key, blank)[whose] = true[key][whose]
            elif key == "calls":
                callers = {q.whose for q in asked if q.key == "calls"}
                given[key] = [seat for seat in true[key] if seat in callers]
            elif key == "captured" and given.get("rest"):
                continue
            elif key == "captured":
                is_named = any(q.needs_names and q.whose == whose for q in asked)
                given[key] = [card for card in true[key] if is_named or card not in plain]
                given["chaff"] = len(true[key]) - len(given[key])
            elif question.cards:
                given[key] = [card for card in true[key] if card in question.cards]
            else:
                given[key] = true[key]
    return deal | {"answers": truth["answers"]} if keeper.draft(**deal).asking else deal


def by_player(truth, playing, people):
    """The facts of a deal whose seats were taken by some of more people."""

    def spread(by_seat, blank):
        return [by_seat[playing.index(n)] if n in playing else blank for n in range(people)]

    blanks = {"sides": {}, "hands": [], "dealt_hands": [], "hand_sizes": None}
    moved = {key: spread(truth[key], blank) for key, blank in blanks.items() if key in truth}
    moved["calls"] = [playing[seat] for seat in truth.get("calls", ())]
    if truth.get("winner") is not None:
        moved["winner"] = playing[truth["winner"]]
    return truth | moved | {"playing": playing}


def _facts_of(variant, ended, unscored, before, events):
    """`unscored` is the state before plugins had their last word, if any had one."""
    state, result, book = unscored or as_priced(ended.state), ended.result, rulebook(variant)
    config, seats = state.config, range(variant.players)
    sides = [{"captured": _ids(state.captured[side])} for side in range(config.sides)]
    deal = {"sides": sides, "dealt_to_field": _ids(state.dealt_field)}
    deal["stock"] = config.deck_size - state.stock_top
    if result.deal_check:
        is_of_hand = variant.deal_checks[result.deal_check].in_ == "hand"
        winner = result.winner if is_of_hand else None
        shown = state.dealt_hands[winner or 0] if is_of_hand else state.dealt_field
        return deal | {
            "ending": "deal-check",
            "deal_check": result.deal_check,
            "winner": winner,
            "shown": _ids(shown),
        }
    deal |= {"ending": result.ending, "field": _ids(state.field), "counters": {}}
    showing = {seat for seat, check, *_ in state.declared if not config.checks[check].on_field}
    deal["dealt_hands"] = [_ids(state.dealt_hands[seat] * (seat in showing)) for seat in seats]
    deal["answers"] = _answers_at_scoring(state, ended.state)
    deal["calls"] = [event.seat for event in events if event.kind == "koikoi"]
    if result.ending != "exhausted":
        deal |= {"winner": state.winner if state.winner >= 0 else None}
        deal["cards_left"] = state.cards_left[state.winner] if state.winner >= 0 else 0
        deal["hand_sizes"] = [state.cards_left[seat] for seat in seats]
        deal["hands"] = [_ids(state.hands[seat]) for seat in seats]
    if result.ending == "plugin":
        deal |= {"void": result.void, "score": None}
        if deal["winner"] is not None and state.decreed_score >= 0:
            deal["score"] = state.decreed_score
    if config.either_or_card and not config.takes_best_reading:
        deal["counted_as"] = KIND_OF_READING.get(state.reading, "")
    logged = [step[-1].effect for step in state.log if step[0] == codes.LOG_EVENT]
    for side, facts in enumerate(sides):
        facts |= {"counters": {}, "paid": sum(_paid(pay, side, config) for pay in logged)}
        pile = Position(book, as_priced(ended.state).facts(side)).captured
        facts["holds"] = {name: pile(name) for name in cuts_of(variant)}
        if state.calls[side]:
            now = as_priced(ended.state).copy()
            now.reading, now.reading_is_final = state.reading, False
            scoring.count_yaku(now, state.callers[side])
            facts["improved"] = now.holdings[side].prompting_points > state.marks[side]
            facts["passed_up"] = state.passed_up[side]
    for row in book.counters.rows:
        for side, holder in enumerate(sides if row.per == "side" else [deal]):
            place = book.counters.place(row.id, side)
            start = before.counters[place] if row.lasts == "match" else row.start
            holder["counters"][row.id] = state.counters[place] - start
    return deal


def _answers_at_scoring(unscored, ended):
    later = ended.log[len(unscored.log) :]
    return [f"do {step[-1].name}" for step in later if step[0] == codes.LOG_MOVE]


def _paid(effect, side, config):
    if not isinstance(effect, Pay):
        return 0
    to, by = (seat is not None and config.side_of[seat] == side for seat in (effect.to, effect.by))
    return effect.amount * (to - by)


def _ids(mask):
    return [card.id for card in cards_in(mask)]
