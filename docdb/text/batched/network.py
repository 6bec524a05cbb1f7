"""Runs Tesseract's network on all the lines of a page at once.

Tesseract takes one column of one line at a time. The same weights, applied to many columns by one
matrix product, give the same letters in a quarter of the time.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Self

import numpy as np

from docdb.text.batched.traineddata import Layer

STEP = 3  # pixels of a line for each column of scores
# The shape of the networks for European scripts: a convolution, pooling, an LSTM down each column,
# three along the line (the second backwards), and the scores of the characters.
_KINDS = (
    *("Series", "Input", "Series", "Convolve", "Tanh", "Maxpool", "XYTranspose", "SummLSTM"),
    *("LSTM", "RTLReversed", "LSTM", "LSTM", "Softmax"),
)
_COLUMNS = 256  # taken through the first layers together: their numbers fit the processor's cache


class Network:
    """`height` is that of the lines that it reads, in pixels."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self.height = layers[1].sizes[1]
        [filters], down, *along, [scores] = (each.matrices for each in layers if each.matrices)
        self._filters, self._biases = _at_each_place(filters[:, :-1]), filters[:, -1:]
        self._down, self._along, self._scores = _Lstm(down), list(map(_Lstm, along)), scores.T

    @classmethod
    def of(cls, layers: Iterable[Layer]) -> Self | None:
        """None if they have another shape."""
        kinds = iter(_KINDS)
        usual = list(takewhile(lambda layer: layer.kind == next(kinds, None), layers))
        return cls(usual) if len(usual) == len(_KINDS) else None

    def chances(self, lines: Sequence[np.ndarray]) -> list[np.ndarray]:
        """For each grey line of whole steps, the probability of each character at each step."""
        lengths = np.array([line.shape[1] // STEP for line in lines])
        starts = np.cumsum(lengths) - lengths
        columns = self._columns(np.hstack(lines))
        # The longest lines come first, so that those that have ended drop off the end of the batch.
        order = np.argsort(-lengths)
        counts = (lengths > np.arange(lengths.max())[:, None]).sum(axis=1).tolist()
        firsts, lasts = starts[order], (starts + lengths - 1)[order]
        forwards = [firsts[:count] + step for step, count in enumerate(counts)]
        backwards = [lasts[:count] - step for step, count in enumerate(counts)]
        for lstm, steps in zip(self._along, (forwards, backwards, forwards), strict=True):
            outputs = np.empty((len(columns), lstm.size), np.float32)
            for at, output in zip(steps, lstm.run(columns[at].T for at in steps), strict=True):
                outputs[at] = output.T
            columns = outputs
        scores = columns @ self._scores[:-1] + self._scores[-1]
        scores = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.split(scores / scores.sum(axis=1, keepdims=True), starts[1:])

    def _columns(self, grey: np.ndarray) -> np.ndarray:
        """What the network sees in each step's column of pixels, a row a step."""
        pixels = np.pad(grey.astype(np.float32) / 127.5 - 1, 1, constant_values=1)
        windows = np.lib.stride_tricks.sliding_window_view(pixels, (STEP + 2, STEP + 2))
        patches = windows[::STEP, ::STEP].transpose(0, 3, 2, 1)  # row, x, y, step
        found = []
        for start in range(0, patches.shape[-1], _COLUMNS):
            *_, last = self._down.run(map(self._pooled, patches[..., start : start + _COLUMNS]))
            found.append(last.T)
        return np.vstack(found)

    def _pooled(self, patches: np.ndarray) -> np.ndarray:
        responses = self._filters @ patches.reshape(-1, patches.shape[-1])
        return np.tanh(responses.reshape(STEP**2, len(self._biases), -1).max(axis=0) + self._biases)


class _Lstm:
    def __init__(self, gates: Sequence[np.ndarray]) -> None:
        # The sigmoid of x is (1 + tanh(x / 2)) / 2, so one tanh serves the input and all gates.
        self._weights = np.vstack([gates[0], *(gate / 2 for gate in gates[1:])])
        self.size = len(gates[0])

    def run(self, inputs: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        """The outputs at each step, a column a sequence. The last sequences may end early."""
        state = output = np.zeros((self.size, 1), np.float32)
        for each in inputs:
            count = each.shape[1]
            sources = np.empty((self._weights.shape[1], count), np.float32)
            sources[: len(each)], sources[len(each) : -1], sources[-1] = each, output[:, :count], 1
            sums = self._weights @ sources
            np.tanh(sums, out=sums)
            gates = sums[self.size :]
            gates *= 0.5
            gates += 0.5
            new, taken, kept, shown = sums.reshape(4, self.size, count)
            new *= taken
            kept *= state[:, :count]
            state = new + kept
            output = np.tanh(state)
            output *= shown
            yield output


def _at_each_place(filters: np.ndarray) -> np.ndarray:
    """Filters of 3 x 3 pixels, set at each of the places in a patch over which they are pooled."""
    placed = np.zeros((STEP, STEP, len(filters), STEP + 2, STEP + 2), np.float32)
    for x, y in np.ndindex(STEP, STEP):
        placed[x, y, :, x : x + 3, y : y + 3] = filters.reshape(-1, 3, 3)
    return placed.reshape(-1, (STEP + 2) ** 2)
