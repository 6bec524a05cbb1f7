"""What the paper's two classifiers share: a reliability for each class, and a reject option."""

from abc import ABC, abstractmethod

import numpy as np

from docdb.forms.identify.identification import Identification
from docdb.forms.matching.sheet import Sheet
from docdb.forms.paper.points import normalised
from docdb.forms.paper.tuning import PaperTuning
from docdb.forms.templates.catalogue import Catalogue


class Classifier(ABC):
    """Its classes are template pages. It is trained when first used after templates changed."""

    def __init__(self, catalogue: Catalogue, tuning: PaperTuning) -> None:
        self.catalogue, self.tuning = catalogue, tuning

    def train(self) -> None:
        with self.catalogue.conn.transaction():
            # Templates hold still meanwhile, and two trainings take turns.
            self._train(self.catalogue.value("SELECT version FROM {store}.template_set FOR UPDATE"))

    def identify(self, sheet: Sheet) -> Identification:
        """The paper's pages are upright; here other turns are tried while the page is rejected."""
        if sheet.is_blank:
            return Identification("blank")
        answers = []
        for turn in dict.fromkeys([0, sheet.turns[0], sheet.turns[0] + 180]):
            answers.append(self._answer(normalised(sheet, turn, self.tuning), turn))
            if answers[-1].status != "unknown":
                break
        return max(answers, key=lambda answer: answer.confidence)

    def _answer(self, page: np.ndarray, turn: int) -> Identification:
        names, reliabilities = self.catalogue.names, self._reliabilities(page)
        ranked = sorted(reliabilities.keys() & names, key=lambda each: (-reliabilities[each], each))
        if not ranked:
            return Identification("unknown")
        best, reliability = ranked[0], reliabilities[ranked[0]]
        others = (each for each in ranked if names[each].template_id != names[best].template_id)
        runner_up = next(others, None)
        if reliability < self._least_reliability():
            return Identification("unknown", best, reliability, runner_up, turn)
        if runner_up and reliabilities[runner_up] == reliability:
            return Identification("ambiguous", best, reliability, runner_up, turn, (runner_up,))
        return Identification("accepted", best, reliability, runner_up, turn)

    def _examples(self, template_page_id: int) -> list[np.ndarray]:
        images = self.catalogue.images(template_page_id)
        return [normalised(Sheet(image), 0, self.tuning) for _, image in images]

    @abstractmethod
    def _train(self, version: int) -> None: ...

    @abstractmethod
    def _reliabilities(self, page: np.ndarray) -> dict[int, float]: ...

    @abstractmethod
    def _least_reliability(self) -> float: ...
