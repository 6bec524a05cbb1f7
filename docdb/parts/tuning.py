"""The constants of splitting. An opening is how much a page looks like a form's first, 0 to 1."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SplittingTuning:
    likeness: float = 0.27  # share of a form's print: an unknown page with more is a worn copy
    possible_opening: float = 0.45  # starts a part, so that no stranger is filed with a form
    sure_opening: float = 0.7  # below, that part waits for review

    # What an opening is made of
    heading_lines: int = 9  # from the top, under a fax's line, a stamp and a logo
    title_size: float = 1.3  # times the page's usual type
    title_words: int = 9  # a longer phrase is prose
    names_a_kind: float = 0.35  # for "invoice", "application" and the like in the heading
    has_title: float = 0.3
    has_form_number: float = 0.45
    is_receipt: float = 0.45  # for a total, and how it was paid
    has_captions: float = 0.2
    least_captions: int = 4  # phrases that end in a colon, or numbered lines
    first_item: int = 4  # a page whose numbered questions all come later goes on from another
    is_page_one: float = 0.4  # by its own count
    is_attachment: float = -0.6  # for "dear", "exhibit", "continued" and the like


SPLITTING = SplittingTuning()
