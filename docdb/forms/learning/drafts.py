"""All the learning of a new template that needs no database, so that children can share it out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from docdb.errors import InputError
from docdb.forms.learning.examples import Example, FormPage, NewReferencePage, sort_in
from docdb.forms.learning.sources import ExampleFile, PoseFinder, StoredExample
from docdb.forms.matching.alignment import align
from docdb.forms.matching.decoding import sheet_of
from docdb.forms.matching.reference import framings_of
from docdb.forms.tuning import AUTO
from docdb.reading.page import Page
from docdb.reading.pose import Pose


@dataclass
class Draft:
    examples: list[Example] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)  # of those that could not be read
    form_pages: list[FormPage] = field(default_factory=list)
    unlike: set[str] = field(default_factory=set)  # the hashes of those like none before them


def draft_from(sources: Sequence[ExampleFile | StoredExample]) -> Draft:
    draft = Draft()
    for source in sources:
        if isinstance(source, ExampleFile):
            source = replace(source, pose_of=partial(_pose_like, draft.form_pages, source.pose_of))
        try:
            example = source.read()
        except InputError as error:
            draft.errors.append(error)
            continue
        is_new = all(example.sha256 != other.sha256 for other in draft.examples)
        if is_new and not sort_in(draft.form_pages, example) and draft.examples:
            draft.unlike.add(example.sha256)
        draft.examples.append(example)
    for form_page in draft.form_pages:
        new = (each for each in form_page.reference_pages if isinstance(each, NewReferencePage))
        _ = form_page.model, [each.png for each in new]  # which they keep, for the parent
    return draft


def _pose_like(
    form_pages: list[FormPage], pose_of: PoseFinder, page: Page, language: str | None
) -> Pose:
    """A page that lies over a known one is upright as that is, which spares layout analysis."""
    for turn, framing in framings_of(sheet_of(page)) if form_pages else ():
        for form_page in form_pages:
            features = form_page.reference_pages[0].reference.features
            if align(features, framing.features, 3 * AUTO.least_matches):
                return Pose(turn)
    return pose_of(page, language)
