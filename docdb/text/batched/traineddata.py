"""Reads a language's network, alphabet and word list out of Tesseract's .traineddata file.

The layout is that of the `Serialize` methods in Tesseract's src/lstm, src/ccutil and src/dict.
"""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np

_NETWORK, _WORDS, _CHARACTERS, _CODES = 17, 19, 21, 22  # the numbers of the file's parts
_HAS_RATES = 64  # a flag of a layer that is made of others
_IS_QUANTISED = 1  # a flag of a matrix
_SIZES = {"Input": 5, "Convolve": 2, "Maxpool": 2, "LSTM": 1, "SummLSTM": 1}  # integers of a layer
_MATRICES = {"Tanh": 1, "Softmax": 1, "LSTM": 4, "SummLSTM": 4}
_WRAPPERS = ("Series", "RTLReversed", "XYTranspose")


@dataclass(frozen=True)
class Layer:
    """A matrix has a row for each output, and the biases as its last column."""

    kind: str
    sizes: tuple[int, ...]
    matrices: list[np.ndarray]


class WordList:
    """A graph of letters. An edge packs its letter, three flags and the node that it leads to."""

    def __init__(self, data: bytes, characters: list[str]) -> None:
        self._edges = memoryview(data[10:]).cast("Q")
        self._numbers = {character: number for number, character in enumerate(characters)}
        self._bits = int.from_bytes(data[2:6], "little").bit_length()

    def __contains__(self, word: object) -> bool:
        node, is_end = 0, False
        for place, character in enumerate(str(word)):
            if (place and not node) or not (edge := self._edge(node, character)):
                return False
            node, is_end = edge >> self._bits + 3, bool(edge >> self._bits & 4)
        return is_end

    def _edge(self, node: int, character: str) -> int:
        number, mask = self._numbers.get(character), (1 << self._bits) - 1
        for edge in self._edges[node:]:
            if edge & mask == number:
                return edge
            if edge >> self._bits & 1:  # the node's last
                break
        return 0


class TrainedData:
    """One language's file."""

    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        starts = struct.unpack_from(f"<{int.from_bytes(data[:4], 'little')}q", data, 4)
        self._parts = {
            number: data[start : min((each for each in starts if each > start), default=None)]
            for number, start in enumerate(starts)
            if start >= 0
        }

    def layers(self) -> Iterator[Layer]:
        """In the order in which they run; one that wraps others stands before them."""
        return _layers(BytesIO(self._parts[_NETWORK]))

    def alphabet(self) -> list[str]:
        """The character of each of the network's outputs. The last stands for none."""
        if _CODES not in self._parts:
            return []
        stream, alphabet = BytesIO(self._parts[_CODES]), dict[int, str]()
        for character in self._characters()[: _unpack(stream, "I")[0]]:
            _, length = _unpack(stream, "bi")
            alphabet.setdefault(_unpack(stream, f"{length}i")[0], character)
        return [alphabet[code] for code in sorted(alphabet)]

    def words(self) -> WordList:
        return WordList(self._parts.get(_WORDS, b""), self._characters())

    def _characters(self) -> list[str]:
        rows = self._parts[_CHARACTERS].decode().split("\n")[1:-1]
        return [" ", "", "", *(row.partition(" ")[0] for row in rows[3:])]


def _layers(stream: BytesIO) -> Iterator[Layer]:
    kind = stream.read(_unpack(stream, "xI")[0]).decode()
    flags, name_length = _unpack(stream, "2xi12xI")
    stream.read(name_length)
    sizes = _unpack(stream, f"{_SIZES.get(kind, 0)}i")
    yield Layer(kind, sizes, [_matrix(stream) for _ in range(_MATRICES.get(kind, 0))])
    if kind in _WRAPPERS:
        for _ in range(_unpack(stream, "I")[0]):
            yield from _layers(stream)
        if flags & _HAS_RATES:
            _array(stream, "<f4", *_unpack(stream, "I"))


def _matrix(stream: BytesIO) -> np.ndarray:
    flags, *shape = _unpack(stream, "Bii")
    is_quantised = flags & _IS_QUANTISED
    values = _array(stream, "i1" if is_quantised else "<f8", 1 + shape[0] * shape[1])
    matrix = values[1:].reshape(shape)
    if is_quantised:
        matrix = matrix * _array(stream, "<f8", *_unpack(stream, "I"))[:, None]
    return matrix.astype(np.float32)


def _array(stream: BytesIO, kind: str, count: int) -> np.ndarray:
    return np.frombuffer(stream.read(count * np.dtype(kind).itemsize), kind)


def _unpack(stream: BytesIO, fields: str) -> tuple[int, ...]:
    return struct.unpack(f"<{fields}", stream.read(struct.calcsize(f"<{fields}")))
