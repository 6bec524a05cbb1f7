"""Pages and templates, as splitting sees them."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field


@dataclass(frozen=True)
class BatchPage:
    """A page of a document."""

    page_id: int
    page_number: int
    is_blank: bool = False
    places: Mapping[int, int] = field(default_factory=dict)  # its number in each template it may be
    template_page_id: int | None = None  # if it is accepted; it then has just one place
    starts_part: bool | None = None  # by a person's word


@dataclass(frozen=True)
class TemplatePages:
    """Which pages a template has."""

    required: Set[int]  # the page numbers that most of its examples have
    twins: Set[int] = frozenset()  # its other editions
