"""The PettingZoo environment. An episode is a whole match, or one round."""

import io
import operator
import random
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from koikoi.env.encoding import SPARE_ACTIONS, Encoding, Observation, bounds, move_for, observe
from koikoi.game.match import SEED_BITS, Match, referee_of
from koikoi.kernel import codes
from koikoi.kernel.state import State
from koikoi.loader.loading import load_variant
from koikoi.presentation.scene.builder import describe
from koikoi.presentation.terminal import story
from koikoi.presentation.terminal.board import TableDrawing
from koikoi.presentation.terminal.screen import Screen
from koikoi.rules.variant import Variant
from koikoi.util.errors import ArgumentError, KoikoiError

_MOST_DEALS = 1000
_NO_EPISODE = "no episode is under way: call reset"


class Environment(AECEnv):  # type: ignore[misc]
    """An AEC environment. `match` is the current episode's, and `encoding` makes its arrays."""

    metadata = {  # noqa: RUF012 - PettingZoo's own class variable
        "name": "koikoi_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
        "render_fps": 1,
    }

    def __init__(
        self, variant: Variant, is_one_round: bool, render_mode: str | None, encoding: Encoding
    ) -> None:
        super().__init__()
        self.variant = variant
        self.render_mode = render_mode
        self.encoding = encoding
        self.possible_agents = [f"player_{seat}" for seat in range(variant.players)]
        self.agents: list[str] = []
        self._seat_of = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._is_one_round = is_one_round
        self._seeds = random.Random()
        self._match: Match | None = None
        low, high = bounds(encoding)
        self.action_spaces = {a: spaces.Discrete(encoding.actions) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(low, high, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (encoding.actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def match(self) -> Match:
        if self._match is None:
            raise KoikoiError(_NO_EPISODE)
        return self._match

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            if operator.index(seed) < 0:
                raise ArgumentError(f"a seed must be 0 or more, not {seed}")
            self._seeds.seed(operator.index(seed))
        self._match = match = self._playable_match()
        # `_deal` indexes the deal that a one-round episode plays. `_totals` are the totals at the
        # last reward.
        self._deal = len(match.results)
        self._totals = list(self._state(match).config.starting_totals)
        self._has_paid = False
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[match.seat]
        if self.render_mode == "human":
            self.render()

    def _playable_match(self) -> Match:
        """A new match in which someone gets to move. A lucky hand can end one at the deal."""
        for _ in range(_MOST_DEALS):
            match = Match(self.variant, self._seeds.getrandbits(SEED_BITS))
            if not (match.is_over or (self._is_one_round and match.round > 1)):
                return match
        raise KoikoiError(f"{_MOST_DEALS:,} episodes in a row ended before anyone could move")

    def step(self, action: Any) -> None:
        """Make a move. An illegal action raises IllegalMoveError and changes nothing."""
        if not self.agents or (match := self._match) is None:
            raise KoikoiError(_NO_EPISODE)
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        match.apply(move_for(self.encoding, match.legal_moves, action))
        state = self._state(match)
        self._cumulative_rewards[agent] = 0
        if self._has_paid or state.totals != self._totals:
            self._pay(state)
        if state.phase >= codes.PHASE_DEAL:
            self.terminations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.possible_agents[state.seat]
        if self.render_mode == "human":
            self.render()

    def _state(self, match: Match) -> State:
        """The episode's state. A one-round episode keeps its last, though the match deals again."""
        referee = referee_of(match)
        if self._is_one_round and len(referee.ended) > self._deal:
            return referee.ended[self._deal].state
        return referee.state

    def _pay(self, state: State) -> None:
        before, self._totals = self._totals, state.totals[:]
        self._has_paid = before != self._totals  # if so, the next step must clear the rewards
        for seat, agent in enumerate(self.agents):
            side = state.config.side_of[seat]
            self.rewards[agent] = self._totals[side] - before[side]
        self._accumulate_rewards()

    def observe(self, agent: str) -> Observation:
        if self._match is None:
            raise KoikoiError(_NO_EPISODE)
        state, seat = self._state(self._match), self._seat_of[agent]
        return observe(self.encoding, state.seen_by(seat), seat)

    def render(self) -> str | None:
        """The table as the agent to move sees it, or at the end as a spectator does."""
        if self.render_mode is None:
            return None
        match, screen = self.match, Screen(io.StringIO())
        if self._state(match).phase < codes.PHASE_DEAL:
            scene = describe(match, match.seat, names=self.possible_agents)
        else:
            deal = self._deal if self._is_one_round else -1
            scene = describe(match, None, deal=deal, names=self.possible_agents)
        lines = TableDrawing(scene, screen).lines()
        if scene.decision:
            lines += story.question_lines(scene, scene.decision, screen)
        if scene.outcome:
            lines += story.outcome_lines(scene.outcome, screen)
        text = "\n".join(line.plain for line in lines)
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""


def env(
    variant: Variant | str = "standard",
    *,
    episode: Literal["match", "round"] = "match",
    render_mode: Literal["ansi", "human"] | None = None,
    spare_actions: int = SPARE_ACTIONS,
) -> Environment:
    """An environment for a Variant, or for anything that `load_variant` takes."""
    if episode not in ("match", "round"):
        raise ArgumentError(f"episode must be 'match' or 'round', not {episode!r}")
    if render_mode not in ("ansi", "human", None):
        raise ArgumentError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
    rules = variant if isinstance(variant, Variant) else load_variant(variant)
    return Environment(rules, episode == "round", render_mode, Encoding(rules, spare_actions))
