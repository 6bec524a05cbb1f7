"""The parameters of the paper's methods. Lengths are in pixels of the scaled page."""

from dataclasses import dataclass
from typing import get_type_hints

from docdb.errors import UsageError, suggestion

DIMENSIONS = 64  # of a stored vote point: its components, its two coordinates, then zeros

METHODS = ("auto", "vote", "cross")  # the default, and the paper's two


@dataclass(frozen=True)
class PaperTuning:
    """The paper's values where it gives them."""

    scale: float = 0.25  # of a page with the area of A4 at 300 dpi
    window_width: int = 80
    window_height: int = 30
    subsampling: int = 2  # between the windows that are considered
    min_entropy: float = 0.9  # bits of difference entropy: edges and shadows have less
    max_autocorrelation: float = 0.75  # at two pixels: rules and borders have more

    reference_points: int = 300
    test_points: int = 400
    components: int = 15
    alpha_x: float = 6.0  # weight of the page's width, where the components spread by 1
    alpha_y: float = 8.0
    neighbours: int = 4
    min_posterior: float = 0.3  # of the way from chance to 1, to accept

    search_area: int = 200  # the side of the square in which a landmark may lie
    threshold: float = 0.45  # distance, 1 - correlation, above which a sub-image discriminates
    landmarks: int = 2  # for each pair of classes
    min_correlation: float = 0.78  # mean over a class's landmarks, to accept

    def __post_init__(self) -> None:
        for name, (low, high) in _RANGES.items():
            if not low <= getattr(self, name) <= high:
                raise UsageError(f"{name} must be from {low} to {high}, not {getattr(self, name)}.")

    @classmethod
    def with_changes(cls, changes: dict[str, float]) -> "PaperTuning":
        kinds = get_type_hints(cls)
        for name in changes.keys() - kinds:
            raise UsageError(f"There is no parameter {name!r}.{suggestion(name, kinds)}")
        return cls(**{name: kinds[name](value) for name, value in changes.items()})


_RANGES = {
    "scale": (0.05, 1),
    "window_width": (8, 200),
    "window_height": (8, 100),
    "subsampling": (1, 50),
    "min_entropy": (0, 3),
    "max_autocorrelation": (-1, 1),
    "reference_points": (1, 5000),
    "test_points": (1, 5000),
    "components": (1, DIMENSIONS - 2),
    "alpha_x": (0, 1000),
    "alpha_y": (0, 1000),
    "neighbours": (1, 100),
    "min_posterior": (0, 1),
    "search_area": (0, 2000),
    "threshold": (0, 2),
    "landmarks": (1, 50),
    "min_correlation": (-1, 1),
}
