"""Template pages that a page can be aligned with, and how well each of them fits."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from docdb.forms.identify.identification import Sighting
from docdb.forms.identify.masks import masked_share
from docdb.forms.matching.edition_names import changed_edition
from docdb.forms.matching.editions import changed_print
from docdb.forms.matching.geometry import map_boxes
from docdb.forms.matching.landmarks import Verdict
from docdb.forms.matching.page_model import Fit
from docdb.forms.matching.reference import Framing
from docdb.forms.templates.catalogue import Catalogue, TemplatePage, Twin
from docdb.forms.templates.wordings import Wordings
from docdb.forms.tuning import AUTO


@dataclass(frozen=True)
class Knowledge:
    """All that is known of the templates."""

    catalogue: Catalogue
    wordings: Wordings
    mask_of: Callable[[int], int] = lambda _: 0


@dataclass(frozen=True)
class Contender:
    known: Knowledge
    page: TemplatePage
    framing: Framing
    fit: Fit

    @cached_property
    def score(self) -> float:
        return max(self.fit.best.score, self._masked_share)

    @property
    def fits(self) -> bool:
        """Whether the pixels alone say that it is this form, in some edition."""
        return self.score >= AUTO.accept and self._has_heading and not self._is_part_of_page

    @property
    def is_clear(self) -> bool:
        """Whether it fits so well that any other that does too is its twin."""
        return self.fit.best.share >= AUTO.certain and self.fits and not len(self.changed)

    @property
    def is_ruled_out(self) -> bool:
        """By what no duel of landmarks weighs: the heading, or the name of an edition."""
        return not self._has_heading or (self.page.model.is_lone and len(self.changed) > 0)

    @property
    def is_near(self) -> bool:
        """Whether words can make up for what it lacks."""
        match = self.fit.best
        if match.reference.is_till:
            return match.share >= AUTO.doubtful_till
        # Another edition has the same words in other places.
        is_set_anew = match.has_slipped.sum() > AUTO.most_slipped * match.found.sum()
        is_other_form = is_set_anew or self._is_part_of_page or len(self.page.model.marks) > 0
        return self.score >= AUTO.doubtful_form and not is_other_form

    @property
    def least_words(self) -> float:
        """The share of the examples' words that does so."""
        match = self.fit.best
        if match.reference.is_till:
            return AUTO.till_words
        expected = 1 if match.reference.is_confirmed else AUTO.lone_print
        return (AUTO.form_evidence - self.score) * expected

    @cached_property
    def verdicts(self) -> dict[Twin, Verdict]:
        """Of its duels, the closest first."""
        match = self.fit.primary
        verdicts = {
            twin: twin.duel.decide(match) if match else Verdict.tie() for twin in self.page.twins
        }
        return dict(sorted(verdicts.items(), key=lambda pair: pair[1].lead))

    @cached_property
    def changed(self) -> np.ndarray:
        """Boxes on the page where it differs from what the examples share."""
        match, model, wordings = self.fit.primary, self.page.model, self.known.wordings
        if match is None or self.score < AUTO.doubtful_form:
            return np.empty((0, 4))
        if not model.is_lone:
            return map_boxes(match.overlay.to_page, changed_print(model.marks, match))
        changed = changed_edition(wordings.edition_marks(self.page.template_page_id), match)
        is_edition = len(changed) > 0 and wordings.is_preprinted(self.page)
        return map_boxes(match.overlay.to_page, changed if is_edition else changed[:0])

    @cached_property
    def other_print(self) -> np.ndarray:
        """Those that show another edition, and not just other entries. It may read an example."""
        match, model = self.fit.primary, self.page.model
        if match is None or model.is_lone or not len(self.changed):
            return self.changed
        entries = self.known.wordings.entries(self.page.template_page_id)
        return map_boxes(match.overlay.to_page, changed_print(model.marks, match, entries))

    @property
    def standing(self) -> tuple[float, ...]:
        """How it did in its worst duel."""
        duels = ((each.certainty, each.lead) for each in self.verdicts.values())
        return not self.is_ruled_out, *min(duels, default=(1, 0))

    def sighting(self, is_accepted: bool) -> Sighting | None:
        """If the page can help to make its mask, or can be helped by it."""
        if not self.page.model.is_lone:
            return None
        if self.fit.best.score < AUTO.accept:
            return Sighting(self.page.template_page_id, self._shown, self._masked_share > 0)
        is_sure = is_accepted and self.fit.best.score >= AUTO.sure
        return Sighting(self.page.template_page_id, self._shown, None) if is_sure else None

    @property
    def _shown(self) -> int:
        return int.from_bytes(np.packbits(self.fit.best.found, bitorder="little"), "little")

    @property
    def _masked_share(self) -> float:
        if not self.page.model.is_lone or self.fit.best.score >= AUTO.accept:
            return 0.0
        return masked_share(self._shown, self.known.mask_of(self.page.template_page_id))

    @cached_property
    def _has_heading(self) -> bool:
        """Senders who share till software share all but that, and so may a form's editions."""
        match = self.fit.best
        if match.reference.is_till:
            return match.heading_share >= AUTO.own_heading
        is_lacking = self.page.model.is_lone and match.heading_share < AUTO.form_heading_found
        return not (is_lacking and self.known.wordings.is_preprinted(self.page))

    @cached_property
    def _is_part_of_page(self) -> bool:
        """A form's lower half can be the whole second page of a later edition."""
        match = self.fit.best
        return not match.reference.is_till and match.share_above(self.framing) > AUTO.print_above
