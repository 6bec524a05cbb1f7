"""Cross matching: for each pair of classes, a few sub-images of one that the other lacks."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import cv2
import numpy as np

from docdb import progress
from docdb.children import heartbeat
from docdb.db.queries import query
from docdb.forms.matching.correlation import Patches
from docdb.forms.matching.packing import pack, unpack
from docdb.forms.paper.classifier import Classifier
from docdb.forms.paper.points import reference_points

_CANDIDATES = 80  # of a class: a twin may lack only the last of them
_APART = 0.45  # of a window, so that candidates hardly overlap
_BLUR = 0.8  # pixels: a letter then correlates with itself half a pixel away


@dataclass(frozen=True)
class Candidates:
    page: np.ndarray
    patches: Patches


class CrossMatching(Classifier):
    def _train(self, version: int) -> None:
        """Each new class is compared with the others, both ways round. No other pair is touched."""
        catalogue = self.catalogue
        catalogue.run(query("forms/drop_stale_candidates"))
        trained = {
            page
            for page, *_ in catalogue.run("SELECT template_page_id FROM {store}.cross_candidates")
        }
        new = [page for page in catalogue.names if page not in trained]
        classes = {page: self._stored(page) for page in trained} if new else {}
        for done, page in enumerate(new, 1):
            own = self._candidates(page)
            catalogue.run(
                "INSERT INTO {store}.cross_candidates VALUES (%s, %s, %b)",
                [page, version, pack(own)],
            )
            for other, theirs in classes.items():
                self._pair(page, own, other, theirs)
                self._pair(other, theirs, page, own)
                heartbeat()
            classes[page] = own
            progress.report("Training cross", done, len(new))

    def _candidates(self, template_page_id: int) -> Candidates:
        """The paper's references were cleaned of entries by hand; here other examples do that."""
        page, *others = map(_blurred, self._examples(template_page_id))
        patches = reference_points(page, self.tuning, _CANDIDATES, _APART)
        if others:
            best = np.max([list(self._correlations(patches, other)) for other in others], axis=0)
            is_print = best >= self.tuning.min_correlation
            patches = patches[is_print] if is_print.any() else patches
        return Candidates(page, patches)

    def _pair(self, page: int, own: Candidates, other: int, theirs: Candidates) -> None:
        distances = (1 - each for each in self._correlations(own.patches, theirs.page))
        distinct = (at for at, distance in enumerate(distances) if distance > self.tuning.threshold)
        self.catalogue.run(
            "INSERT INTO {store}.cross_landmarks VALUES (%s, %s, %s)",
            [page, other, list(islice(distinct, self.tuning.landmarks))],
        )

    def _reliabilities(self, page: np.ndarray) -> dict[int, float]:
        """The mean correlation of each class's landmarks."""
        page = _blurred(page)
        return {
            each: float(np.mean(list(self._correlations(landmarks, page))))
            for each, landmarks in self._landmarks.items()
            if len(landmarks)
        }

    def _least_reliability(self) -> float:
        return self.tuning.min_correlation

    @cached_property
    def _landmarks(self) -> dict[int, Patches]:
        """A class that no other is told from is known by its best candidates."""
        rows = self.catalogue.run(query("forms/cross_landmarks")).fetchall()
        return {
            page: self._stored(page).patches[np.array(at) if at else slice(self.tuning.landmarks)]
            for page, at in rows
        }

    def _stored(self, template_page_id: int) -> Candidates:
        sql = "SELECT candidates FROM {store}.cross_candidates WHERE template_page_id = %s"
        return unpack(Candidates, self.catalogue.value(sql, [template_page_id]))

    def _correlations(self, patches: Patches, page: np.ndarray) -> Iterator[float]:
        """Each patch's best correlation in the search area around its place."""
        reach, (width, height) = self.tuning.search_area // 2, patches.size
        for (x, y), patch in zip(patches.corners, patches.pixels, strict=True):
            area = page[
                max(y - reach, 0) : y + height + reach, max(x - reach, 0) : x + width + reach
            ]
            fits = area.shape[0] >= height and area.shape[1] >= width
            yield max(0, cv2.matchTemplate(area, patch, cv2.TM_CCOEFF_NORMED).max()) if fits else 0


def _blurred(page: np.ndarray) -> np.ndarray:
    return cv2.GaussianBlur(page, (0, 0), _BLUR)
