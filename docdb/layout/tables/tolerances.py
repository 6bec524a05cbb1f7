"""By how much places on a page may differ and still count as one, in all work on tables."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tolerances:
    """Lengths are in points."""

    hair: float = 0.5  # between edges that one program drew in the same place
    touch: float = 1.0  # by which a word's box or a table's may miss the rule that it meets
    overrun: float = 2.0  # by which letters may run over a rule, or a rule past a corner
    # Shares of the smaller of two boxes that they have in common:
    overlap: float = 0.3  # with less, one only leans into the other
    graze: float = 0.1  # the same where nothing may stand in the way
    contact: float = 0.05  # the same for running text, whose box is large


TOLERANCES = Tolerances()
