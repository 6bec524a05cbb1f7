"""The few features of a stored page that say whether a new template can concern it."""

import numpy as np

from docdb.forms.matching.alignment import align
from docdb.forms.matching.features import DIMENSIONS, Features
from docdb.forms.matching.reference import Framing
from docdb.forms.tuning import AUTO

_PROBE = np.dtype([("view", "u1"), ("point", "<f2", 2), ("descriptor", "i1", DIMENSIONS)])


def pack_probes(framings: list[Framing]) -> bytes:
    packed = b""
    for number, framing in enumerate(framings):
        features = framing.features[: AUTO.stored_probes]
        probes = np.empty(len(features), _PROBE)
        probes["view"], probes["point"] = number, features.points
        probes["descriptor"] = features.whole_descriptors
        packed += probes.tobytes()
    return packed


def unpack_probes(packed: bytes) -> list[Features]:
    """The page's features, each way up."""
    probes = np.frombuffer(packed, _PROBE)
    framings = (probes[probes["view"] == number] for number in np.unique(probes["view"]))
    upright = [
        Features(v["point"].astype(np.float32), v["descriptor"] / np.float32(127)) for v in framings
    ]
    return upright + [features.upside_down((0, 0)) for features in upright]


def may_show(probes: Features, reference: Features) -> bool:
    """A lenient test: a wrong yes costs one more look at the page."""
    likeness = (probes.descriptors @ reference.descriptors.T).max(axis=1, initial=0)
    if (likeness > AUTO.probe_likeness).sum() < AUTO.least_probes:
        return False
    return align(reference, probes, AUTO.least_probes) is not None
