"""Someone who watches a match, and enters it in a scorebook by answering what is asked."""

from koikoi import load_variant
from koikoi.cards import cards_in
from koikoi.game.match import referee_of
from koikoi.kernel import codes
from koikoi.rules.effects import Add, EndRound, Pay, Redeal, Reset
from koikoi.rules.sets import KIND_OF_READING
from koikoi.rules.variant import rulebook
from koikoi.scorebook.changing import Change, changed, checked_tally
from koikoi.scorebook.drafting import draft_of
from koikoi.scorebook.forms import form_of
from koikoi.scorebook.reading import entry_from

NAMES = ("Aiko", "Ben", "Chie", "Dan")


class Keeper:
    """One match. A deal is given as the keys of its document, with `cards` for the winner's."""

    def __init__(self, variant="standard", mods=(), dealer=0, **overrides):
        if isinstance(variant, str):
            variant = load_variant(variant, mods=mods, overrides=overrides)
        self.variant, self.sides = variant, rulebook(variant).tables.sides
        self.tally = checked_tally(variant, NAMES[: variant.players], dealer, [], "2026-01-09")

    def entry(self, winner=None, cards="", chaff=0, **deal):
        deal = {"ending": "exhausted" if winner is None else "stop", "winner": winner} | deal
        if cards or chaff:
            deal["sides"] = [dict(side) for side in deal.get("sides", [{}] * self.sides)]
            deal["sides"][winner % self.sides] |= {"captured": cards.split(), "chaff": chaff}
        return entry_from(self.variant, deal)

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
    referee = referee_of(match)
    keeper = Keeper(match.variant, dealer=referee.deals()[0].dealer)
    start = 0
    for ended in referee.ended:
        truth = _facts_of(match.variant, ended, referee.events[start : ended.events])
        keeper.add(**(_answers(keeper, truth) if only_asked else truth))
        start = ended.events
    return keeper.tally


def _answers(keeper, truth):
    """The ending, and then the truth of each fact that is asked for, until no more are."""
    form = form_of(keeper.variant)
    plain = form.plain_chaff
    deal = {key: truth[key] for key in ("ending", "winner", "deal_check", "void") if key in truth}
    deal["sides"] = [{} for _ in range(keeper.sides)]
    if form.last_pile_follows and deal["ending"] == "exhausted":
        deal["sides"][-1]["rest"] = True
    asked = set()
    while fresh := {q for q in keeper.draft(**deal).questions if q not in asked}:
        asked |= fresh
        for question in sorted(fresh, key=lambda question: question.needs_names):
            key, whose = question.key, question.whose
            is_of_side = whose is not None and key != "calls"
            given, true = (d["sides"][whose] if is_of_side else d for d in (deal, truth))
            if key == "counters":
                given.setdefault(key, {})[question.id] = true[key].get(question.id, 0)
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
    return deal


def _facts_of(variant, ended, events):
    state, result = ended.priced, ended.result
    dealt = _ids(state.dealt_field)
    if result.deal_check:
        is_of_hand = variant.deal_checks[result.deal_check].in_ == "hand"
        winner = result.winner if is_of_hand else None
        deal = {"ending": "deal-check", "deal_check": result.deal_check, "winner": winner}
        return deal | {"dealt_to_field": dealt}
    tables = state.tables
    sides = [
        {"captured": _ids(state.captured[side]), "counters": {}, "paid": 0, "improved": False}
        for side in range(tables.sides)
    ]
    deal = {"ending": result.ending, "sides": sides, "counters": {}, "dealt_to_field": dealt}
    deal["field"] = _ids(state.field)
    deal["calls"] = [event.seat for event in events if event.kind == "koikoi"]
    if result.ending == "stop":
        deal |= {"winner": result.winner, "cards_left": state.cards_left[result.winner]}
    if tables.either_or_card and not tables.takes_best_reading:
        deal["counted_as"] = KIND_OF_READING.get(state.reading, "")
    for side in {tables.side_of[seat] for seat in deal["calls"]}:
        sides[side]["improved"] = ended.state.holdings[side].prompting_points > state.marks[side]
        sides[side]["passed_up"] = state.passed_up[side]
    in_play = [step[-1] for step in state.log if step[0] == codes.LOG_EVENT]
    for event in in_play:
        _note_effect(deal, event, tables.side_of, rulebook(variant).act_in_play)
    return deal


def _note_effect(deal, event, side_of, act_in_play):
    effect = event.effect
    if event.rule not in act_in_play or isinstance(effect, Reset):
        return  # in play, the bundled plugins reset only counters that are not shown
    if isinstance(effect, Add):
        holder = deal if effect.seat is None else deal["sides"][side_of[effect.seat]]
        holder["counters"][effect.counter] = (
            holder["counters"].get(effect.counter, 0) + effect.amount
        )
    elif isinstance(effect, Pay):
        for seat, change in ((effect.by, -effect.amount), (effect.to, effect.amount)):
            if seat is not None:
                deal["sides"][side_of[seat]]["paid"] += change
    elif isinstance(effect, EndRound):
        deal |= {"winner": effect.winner, "score": effect.score}
    elif isinstance(effect, Redeal):
        deal["void"] = True


def _ids(mask):
    return [card.id for card in cards_in(mask)]
