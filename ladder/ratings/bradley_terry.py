"""Fitting strengths to results, with the Bradley-Terry model that Elo approximates."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]

ELO_PER_LOGIT = 400 / math.log(10)
PRIOR_SPREAD = 600 / ELO_PER_LOGIT  # a weak prior keeps an unbeaten player's strength finite
Z_95 = 1.959964
EXACT_UP_TO = 1500  # players; beyond that, inverting a full matrix costs too much


class Meetings(NamedTuple):
    """All the matches between two players, who are numbered from 0."""

    first: int
    second: int
    matches: int
    first_scored: float


def fit(players: int, meetings: Sequence[Meetings]) -> tuple[Vector, Vector]:
    """Return each player's Elo above the field's mean, and its 95% margin."""
    model = _Model(players, meetings)
    strengths = np.zeros(players)
    for _ in range(100):
        step = model.newton_step(strengths)
        size = float(np.abs(step).max())
        strengths += step / max(1, size)  # a full step overshoots while far from the answer
        if size < 1e-6:
            break
    margins = Z_95 * np.sqrt(model.variances(strengths))
    return (strengths - strengths.mean()) * ELO_PER_LOGIT, margins * ELO_PER_LOGIT


class _Model:
    """The log posterior's gradient and curvature."""

    def __init__(self, players: int, meetings: Sequence[Meetings]) -> None:
        columns = np.array(meetings, dtype=np.float64).T
        self.players = players
        self.first, self.second = columns[:2].astype(np.intp)
        self.matches, self.scored = columns[2:]

    def newton_step(self, strengths: Vector) -> Vector:
        excess = self.scored - self.matches * self._chances(strengths)
        gradient = self._totals(excess, -excess) - strengths / PRIOR_SPREAD**2
        return self._solve(self._weights(strengths), gradient)

    def variances(self, strengths: Vector) -> Vector:
        """The variance of each strength minus the mean, since results only show differences."""
        weights = self._weights(strengths)
        diagonal = self._diagonal(weights)
        if self.players > EXACT_UP_TO:
            return 1 / diagonal
        curvature = np.diag(diagonal)
        np.subtract.at(curvature, (self.first, self.second), weights)
        np.subtract.at(curvature, (self.second, self.first), weights)
        variances = np.linalg.inv(curvature).diagonal() - PRIOR_SPREAD**2 / self.players
        return variances.astype(np.float64)

    def _solve(self, weights: Vector, gradient: Vector) -> Vector:
        """Conjugate gradients, whose cost follows the number of meetings, not players squared."""
        diagonal = self._diagonal(weights)
        step, residual = np.zeros(self.players), gradient
        direction = residual / diagonal
        error = residual @ direction
        for _ in range(500):
            if error < 1e-16:
                break
            weighted = weights * (direction[self.first] - direction[self.second])
            product = self._totals(weighted, -weighted) + direction / PRIOR_SPREAD**2
            length = error / (direction @ product)
            step, residual = step + length * direction, residual - length * product
            error, previous = residual @ (residual / diagonal), error
            direction = residual / diagonal + error / previous * direction
        return step

    def _chances(self, strengths: Vector) -> Vector:
        chances: Vector = 1 / (1 + np.exp(strengths[self.second] - strengths[self.first]))
        return chances

    def _weights(self, strengths: Vector) -> Vector:
        chances = self._chances(strengths)
        weights: Vector = self.matches * chances * (1 - chances)
        return weights

    def _diagonal(self, weights: Vector) -> Vector:
        return self._totals(weights, weights) + 1 / PRIOR_SPREAD**2

    def _totals(self, to_first: Vector, to_second: Vector) -> Vector:
        totals = np.zeros(self.players)
        totals += np.bincount(self.first, to_first, self.players)
        totals += np.bincount(self.second, to_second, self.players)
        return totals
