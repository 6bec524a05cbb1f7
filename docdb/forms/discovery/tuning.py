"""The constants of discovery. A share is of one page's tiles that another page shows."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DiscoveryTuning:
    most_pages: int = 50_000  # a run: its sketches take 10 GB of disk, its index up to 1 GB
    sketch_zoom: float = 2.8  # of a page's frame: a little above that of any tile
    sketches_kept: int = 128  # decoded, in memory

    # Families
    indexed: int = 100  # points of a leader
    probes: int = 80  # of a page, each way up
    unsealed: int = 64  # leaders that are searched exactly, before they get a tree
    least_votes: int = 4
    shortlist: int = 3
    kin: float = 0.15  # share; pages of unrelated forms stay under 0.1
    stamp_rows: int = 3  # of tiles at the head and the foot, where faxes and stamps print
    inner_tiles: int = 8  # found between those, at least
    own_heading: float = 0.4  # share of a till's heading: shops with one software share the rest
    close_kin: float = 0.45  # share below which a page may lead too, as it adds another look
    leaders: int = 4  # that one leader takes on

    # Forms within a family
    usual: float = 0.7  # of a set of pages show a tile that is their print
    foreign: float = 0.15  # of the other pages show a tile that is the set's own
    member: float = 0.45  # share of a set's own tiles that each of its pages shows
    own_form: float = 0.4  # of its print is a set's own: another form, though by the same software
    least_usual: float = 0.65  # of the usual print that the median page shows, for any page
    own_edition: float = 0.15  # a reworded paragraph; less is a changed year, or a regular sender
    sample: int = 12  # pages among which a typical pivot is chosen
    untypical: float = 0.8  # place in the order of typicality of a second pivot: no mere outlier
    small_family: int = 64  # pages, which are all compared with each pivot
    ordering_probes: int = 80  # of a page, each way up, that put a larger family in order
    ordering_neighbours: int = 16  # of each point of a pivot, which vote for their pages
    voted: int = 48  # pages that are put in order first: a form's copies, and `patience` more
    near: float = 0.5  # of the share that a pivot's likest pages show
    patience: int = 20  # pages in a row that are not so near, before the rest are passed over
    least_cohort: float = 3  # copies: two may have the same entries
    least_edition: float = 4
    least_copies: float = 2
    next_page: float = 0.5  # of a copy: a page like the one before may only continue it

    # Forms of several pages
    always: float = 0.75  # of one page's copies are followed, or preceded, by the other page
    lift: float = 2.0  # times as often as by chance
    short_document: int = 6  # pages: a longer one may be a batch, in which forms start anywhere
    gap: int = 2  # ungrouped pages that may lie between

    examples: int = 4  # that a template is learnt from
    typical: float = 0.7  # share of the copies, the most typical, that examples are taken from

    # Suggested names
    name_lines: int = 10  # from the top, among which a title stands
    name_copies: int = 8  # that are looked at
    name_share: float = 0.35  # of them have each of its words: headings are often misread
    name_letters: int = 4  # at least
    name_size: float = 1.5  # times the usual type: larger counts no more, as stamps are large too
    name_kind: float = 2.0  # for a word such as "application"
    title_words: int = 9  # a longer phrase is prose
    name_decay: float = 0.93  # for each phrase before it
    receipt_width: float = 35  # font sizes: a letter's lines are twice as long
    receipt_decay: float = 0.5  # for each phrase before it
    name_words: int = 5
    name_length: int = 50  # characters, which leaves room for a number in a view's name


DISCOVERY = DiscoveryTuning()
