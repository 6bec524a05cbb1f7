"""The peer for form identification: feature matching as it is usually built.

ORB with 1,500 points on a page 1,240 pixels long, a faiss binary HNSW index, and RANSAC on the
eight best-voted references; the most inliers win. One process a core, and docdb's own decoders.

    python -m benchmarks.forms.peer MODEL_FOLDER FILE...
"""

import json
import sys
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import cv2
import faiss
import numpy as np

from docdb.children import cores
from docdb.reading.files import open_file

SIDE, POINTS, SHORTLIST = 1240, 1500, 8
NEIGHBOURS, FARTHEST = 2, 64  # of a descriptor, and their most bits of Hamming distance


def features(file: Path) -> tuple[np.ndarray, np.ndarray]:
    with open_file(file) as pages:
        points, descriptors = cv2.ORB.create(POINTS).detectAndCompute(pages[0].grey(SIDE), None)
    if descriptors is None:
        return np.empty((0, 2), np.float32), np.empty((0, 32), np.uint8)
    return np.array(cv2.KeyPoint.convert(points)), descriptors


def train(references: dict[str, list[Path]], model: Path) -> None:
    names = [name for name, files in references.items() for _ in files]
    found = [features(file) for files in references.values() for file in files]
    index = faiss.IndexBinaryHNSW(256, 16)
    index.add(np.vstack([descriptors for _, descriptors in found]))
    model.mkdir(exist_ok=True)
    faiss.write_index_binary(index, str(model / "index"))
    owners = np.repeat(np.arange(len(found)), [len(points) for points, _ in found])
    np.savez(model / "points", np.vstack([points for points, _ in found]), owners, names)


@cache
def _load(model: Path) -> tuple[faiss.IndexBinary, np.ndarray, np.ndarray, np.ndarray]:
    cv2.setNumThreads(1)
    faiss.omp_set_num_threads(1)
    points, owners, names = np.load(model / "points.npz").values()
    return faiss.read_index_binary(str(model / "index")), points, owners, names


def classify(model: Path, file: Path) -> tuple[str | None, int]:
    """The class and its inliers."""
    index, places, owners, names = _load(model)
    points, descriptors = features(file)
    distances, nearest = index.search(descriptors, NEIGHBOURS)
    probes, ranks = np.nonzero((distances <= FARTHEST) & (nearest >= 0))
    matches = nearest[probes, ranks]
    best: tuple[int, str | None] = 0, None
    for reference in np.argsort(-np.bincount(owners[matches]))[:SHORTLIST]:
        own = owners[matches] == reference
        if own.sum() >= 4:
            inliers = cv2.estimateAffine2D(
                places[matches[own]], points[probes[own]], None, cv2.RANSAC, 5
            )[1]
            count = 0 if inliers is None else int(inliers.sum())
            best = max(best, (count, str(names[reference])), key=lambda each: each[0])
    return best[1], best[0]


if __name__ == "__main__":
    with get_context("fork").Pool(cores()) as pool:
        print(
            json.dumps(pool.map(partial(classify, Path(sys.argv[1])), map(Path, sys.argv[2:]), 1))
        )
