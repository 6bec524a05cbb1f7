"""The direct voting scheme: PCA of sub-images, weighted coordinates, k neighbours, the sum rule."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from pgvector import Vector

from docdb import progress
from docdb.children import heartbeat
from docdb.db.queries import query
from docdb.db.vectors import as_vectors
from docdb.forms.matching.packing import pack, unpack
from docdb.forms.paper.classifier import Classifier
from docdb.forms.paper.points import reference_points
from docdb.forms.paper.tuning import DIMENSIONS

_APART = 0.1  # of a window: close enough that any test point has a reference point near it
_SAMPLES = 32, 12  # a sub-image is averaged to these before PCA, whose components are coarser still
_PAGES_FOR_BASIS = 60  # more would not change it


@dataclass(frozen=True)
class Basis:
    mean: np.ndarray
    components: np.ndarray  # scaled so that projections spread by 1

    @classmethod
    def fitted(cls, samples: np.ndarray, count: int) -> "Basis":
        mean = samples.mean(axis=0)
        variances, vectors = np.linalg.eigh((samples - mean).T @ (samples - mean) / len(samples))
        return cls(mean, vectors[:, -count:] / np.sqrt(variances[-count:].sum() + 1e-9))


class Voting(Classifier):
    def _train(self, version: int) -> None:
        """The basis depends on all references, so any change of them rebuilds the prototypes."""
        catalogue, count = self.catalogue, self.tuning.reference_points
        if catalogue.value("SELECT vote_version FROM {store}.template_set") == version:
            return
        pages = list(catalogue.names)
        some = pages[:: 1 + len(pages) // _PAGES_FOR_BASIS]
        samples = [
            self._sub_images(page, count)[0] for each in some for page in self._examples(each)
        ]
        samples = samples if sum(map(len, samples)) else [np.zeros((1, np.prod(_SAMPLES)))]
        self._basis = Basis.fitted(np.vstack(samples), self.tuning.components)
        catalogue.run("TRUNCATE {store}.vote_points")
        for done, each in enumerate(pages, 1):
            for page in self._examples(each):
                catalogue.run(query("forms/add_vote_points"), [each, self._vectors(page, count)])
            heartbeat()
            progress.report("Training vote", done, len(pages))
        catalogue.run(
            "UPDATE {store}.template_set SET vote_version = %s, vote_basis = %b",
            [version, pack(self._basis)],
        )

    def _reliabilities(self, page: np.ndarray) -> dict[int, float]:
        """The posterior of each class."""
        vectors = self._vectors(page, self.tuning.test_points)
        return dict(
            self.catalogue.run(
                query("forms/sum_rule"), [vectors, self.tuning.neighbours]
            ).fetchall()
        )

    def _least_reliability(self) -> float:
        chance = 1 / len(self.catalogue.names)
        return chance + (1 - chance) * self.tuning.min_posterior

    @cached_property
    def _basis(self) -> Basis:
        return unpack(Basis, self.catalogue.value("SELECT vote_basis FROM {store}.template_set"))

    def _sub_images(self, page: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Rows of grey values, evened in brightness and contrast, and their places from 0 to 1."""
        patches = reference_points(page, self.tuning, count, _APART)
        small = [
            cv2.resize(each, _SAMPLES, interpolation=cv2.INTER_AREA) for each in patches.pixels
        ]
        rows = np.array(small, np.float32).reshape(-1, np.prod(_SAMPLES))
        rows -= rows.mean(axis=1, keepdims=True)
        rows /= np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6
        return rows, patches.centres / page.shape[::-1]

    def _vectors(self, page: np.ndarray, count: int) -> list[Vector]:
        rows, places = self._sub_images(page, count)
        vectors = np.zeros((len(rows), DIMENSIONS))
        vectors[:, :2] = places * (self.tuning.alpha_x, self.tuning.alpha_y)
        vectors[:, 2 : 2 + self.tuning.components] = (
            rows - self._basis.mean
        ) @ self._basis.components
        return as_vectors(self.catalogue.conn, (1000 * vectors).astype(np.float32))
