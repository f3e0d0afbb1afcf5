"""The value network: the points that the seat to move can expect from the round, net."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from games.russian_bank import Variant

from .features import Numbers, features

POINTS = 32  # what an output of 1 stands for
WEIGHT_STEPS = 1024
ACTIVATION_STEPS = 128


class Network:
    """Layers of rectified units, whose output is added to the lead in the count.

    Weights and activations are whole numbers of small steps. Sums of their products are then
    exact in any order, so that every processor finds the same values and plays the same moves.
    """

    def __init__(self, layers: Sequence[Numbers]) -> None:
        """Take each layer's weights and then its biases."""
        self.layers: list[Numbers] = [np.round(each * WEIGHT_STEPS) for each in layers]
        for layer in self.layers:
            layer /= WEIGHT_STEPS

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as stored:
            return cls([stored[name].astype(np.float32) / WEIGHT_STEPS for name in stored.files])

    def save(self, path: Path) -> None:
        np.savez_compressed(path, *[(each * WEIGHT_STEPS).astype(np.int16) for each in self.layers])

    def values(self, sightings: Sequence[bytes], variant: Variant) -> list[float]:
        inputs = signal = features(sightings, variant)
        *hidden, (last, last_bias) = zip(self.layers[::2], self.layers[1::2], strict=True)
        for weights, bias in hidden:
            signal = np.maximum(signal @ weights + bias, 0)
            signal = np.floor(signal * ACTIVATION_STEPS)
            signal /= ACTIVATION_STEPS
        values: list[float] = (((signal @ last + last_bias)[:, 0] + inputs[:, 0]) * POINTS).tolist()
        return values
