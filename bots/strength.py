"""Fitting each player's strength, on the Elo scale, to the points of its matches.

The site's standings and `crapette league` both use it. `bots.evidence` has the model of a match.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from bots.evidence import ELO_PER_LOGIT, weigh_match

Player = TypeVar("Player", bound=Hashable)
Vector = NDArray[np.float64]

USUAL_ELO = 1500.0
PRIOR_SPREAD = 600 / ELO_PER_LOGIT  # a weak prior keeps an unbeaten player's strength finite
Z_95 = 1.959964
EXACT_UP_TO = 1500  # players; beyond that, inverting a full matrix costs too much

_SLOPE_STEPS = 20  # to a unit, so that a pair's many matches are summed into a few rows


class Fitted(NamedTuple):
    elo: float
    margin: float  # half the width of the 95% interval, which is 0 for an anchor
    matches: int


class Results(Generic[Player]):
    """Matches among any number of players. A player is any hashable value, such as a name."""

    def __init__(self) -> None:
        self._numbers: dict[Player, int] = defaultdict(lambda: len(self._numbers))
        self._matches: Counter[int] = Counter()
        self._games: dict[tuple[int, int, int], list[float]] = defaultdict(lambda: [0.0, 0.0])

    @property
    def players(self) -> list[Player]:
        return list(self._numbers)

    def add(
        self,
        first: Player,
        second: Player,
        score: float,
        points: tuple[int, int] = (0, 0),
        rounds: int = 0,
        *,
        cut_short: bool = False,
    ) -> None:
        """Count a match in which `first` scored 1, 0.5 or 0. Without points, only that counts.

        A forfeit, a resignation or a loss on time is `cut_short`. Leave out an aborted match.
        """
        won, lost, slope = weigh_match(score, points, rounds, cut_short=cut_short)
        one, other = self._numbers[first], self._numbers[second]
        self._matches[one] += 1
        self._matches[other] += 1
        games = self._games[one, other, round(slope * _SLOPE_STEPS)]
        games[0] += won
        games[1] += lost

    def fit(
        self,
        anchors: Mapping[Player, float] | None = None,
        guesses: Mapping[Player, float] | None = None,
    ) -> dict[Player, Fitted]:
        """Return the strength of everyone who has played.

        `anchors` are fixed at the given Elo. Anyone else is taken to be somewhere near its guess,
        or 1500. If no anchor has played, the mean strength is the mean guess, and each margin is
        that of a distance from the mean.
        """
        if not self._games:
            return {}
        known = {**(guesses or {}), **(anchors or {})}
        model = self._model(known, anchors or {})
        strengths = model.best_strengths()
        elos = strengths * ELO_PER_LOGIT
        margins = Z_95 * np.sqrt(model.variances(strengths)) * ELO_PER_LOGIT
        return {
            player: Fitted(
                float(elos[number]) if model.is_free[number] else known[player],
                float(margins[number]),
                self._matches[number],
            )
            for player, number in self._numbers.items()
        }

    def fit_leads(self) -> tuple[Vector, Vector]:
        """Each player's lead over each other, and its standard error, in the order of `players`."""
        model = self._model({}, {})
        strengths = model.best_strengths()
        covariances = np.linalg.inv(model.curvature(strengths))
        own = covariances.diagonal()
        errors = np.sqrt((np.add.outer(own, own) - 2 * covariances).clip(0))
        return np.subtract.outer(strengths, strengths) * ELO_PER_LOGIT, errors * ELO_PER_LOGIT

    def _model(self, known: Mapping[Player, float], anchors: Mapping[Player, float]) -> "_Model":
        return _Model(
            np.array([known.get(player, USUAL_ELO) for player in self._numbers]) / ELO_PER_LOGIT,
            np.array([player not in anchors for player in self._numbers]),
            np.array([(*key, *games) for key, games in self._games.items()]),
        )


class _Model:
    """A Bradley-Terry model of games, in logits: the log posterior's gradient and curvature."""

    def __init__(self, guesses: Vector, is_free: NDArray[np.bool_], rows: Vector) -> None:
        self.guesses, self.is_free, self.players = guesses, is_free, len(guesses)
        self.first, self.second = rows.T[:2].astype(np.intp)
        self.slopes = rows[:, 2] / _SLOPE_STEPS
        self.won, self.games = rows[:, 3], rows[:, 3] + rows[:, 4]

    def best_strengths(self) -> Vector:
        """Newton's method. A step is halved until it helps, as a full one can overshoot."""
        strengths = self.guesses
        for _ in range(100):
            step, best = self._newton_step(strengths), self._log_posterior(strengths)
            while np.abs(step).max() > 1e-5 and self._log_posterior(strengths + step) < best:
                step /= 2
            if np.abs(step).max() <= 1e-5:
                break
            strengths = strengths + step
        return strengths

    def curvature(self, strengths: Vector) -> Vector:
        weights = self._weights(strengths)
        curvature = np.diag(self._diagonal(weights))
        np.subtract.at(curvature, (self.first, self.second), weights)
        np.subtract.at(curvature, (self.second, self.first), weights)
        return curvature

    def variances(self, strengths: Vector) -> Vector:
        if self.players > EXACT_UP_TO:
            return self.is_free / self._diagonal(self._weights(strengths))
        curvature, variances = self.curvature(strengths), np.zeros(self.players)
        free = np.ix_(self.is_free, self.is_free)
        variances[self.is_free] = np.linalg.inv(curvature[free]).diagonal()
        if self.is_free.all():  # results show only differences, so leave out the mean's variance
            variances -= PRIOR_SPREAD**2 / self.players
        return variances.clip(0)

    def _log_posterior(self, strengths: Vector) -> float:
        leads = self._leads(strengths)
        likelihood = self.won @ leads - self.games @ np.logaddexp(0, leads)
        return float(likelihood - np.sum((strengths - self.guesses) ** 2) / (2 * PRIOR_SPREAD**2))

    def _newton_step(self, strengths: Vector) -> Vector:
        excess = (self.won - self.games * self._chances(strengths)) / self.slopes
        gradient = self._totals(excess, -excess) - (strengths - self.guesses) / PRIOR_SPREAD**2
        return self._solve(self._weights(strengths), gradient * self.is_free)

    def _solve(self, weights: Vector, gradient: Vector) -> Vector:
        """Conjugate gradients, whose cost follows the number of rows, not players squared."""
        diagonal = self._diagonal(weights)
        step, residual = np.zeros(self.players), gradient
        direction = residual / diagonal
        error = float(residual @ direction)
        enough = max(error * 1e-8, 1e-16)
        for _ in range(500):
            if error < enough:
                break
            weighted = weights * (direction[self.first] - direction[self.second])
            product = self._totals(weighted, -weighted) + direction / PRIOR_SPREAD**2
            length = error / (direction @ product)
            step, residual = step + length * direction, residual - length * product * self.is_free
            error, previous = float(residual @ (residual / diagonal)), error
            direction = residual / diagonal + error / previous * direction
        return step

    def _leads(self, strengths: Vector) -> Vector:
        leads: Vector = (strengths[self.first] - strengths[self.second]) / self.slopes
        return leads

    def _chances(self, strengths: Vector) -> Vector:
        chances: Vector = (1 + np.tanh(self._leads(strengths) / 2)) / 2
        return chances

    def _weights(self, strengths: Vector) -> Vector:
        chances = self._chances(strengths)
        weights: Vector = self.games * chances * (1 - chances) / self.slopes**2
        return weights

    def _diagonal(self, weights: Vector) -> Vector:
        return self._totals(weights, weights) + 1 / PRIOR_SPREAD**2

    def _totals(self, to_first: Vector, to_second: Vector) -> Vector:
        totals = np.zeros(self.players)
        totals += np.bincount(self.first, to_first, self.players)
        totals += np.bincount(self.second, to_second, self.players)
        return totals
