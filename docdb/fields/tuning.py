"""The constants by which fields are read."""

from dataclasses import dataclass
from decimal import Decimal


@dataclass(frozen=True)
class FieldTuning:
    """Lengths are in pixels of a template page's print, which has about 200 to the inch."""

    side: int = 2200  # at least: 6-point print stays apart from the lines around it
    font_size: int = 30  # at which a field beside words is looked at: 10 points on a print

    # Ink
    widest_stroke: int = 21  # what is wider and grey is shading, and counts as paper
    darkest_paper: float = 0.55  # of the brightest; what is darker is ink, however wide
    faintest_ink: int = 45  # darkness, of 255: above a scanner's grain and show-through
    ink_share: float = 0.38  # of the darkness of the page's print, from which a pixel is ink
    least_faint: int = 30  # pixels of lighter ink in a zone that are an entry: one digit has 80
    tolerance: int = 2  # by which print is bolder on one scan than on another
    sliver: int = 14  # length from which a blot along print may be its fringe
    fringe: float = 0.25  # of such a blot must lie further from print, or it is print too
    narrowest_letter: int = 9  # an 8-point digit
    overlap: int = 6  # by which a letter may reach into a line, and through it
    touching: int = 20  # pixels of print that adjoin a line: with more, it may be damaged
    stamp: float = 0.72  # of an entry's darkness, which a stamp across it stays under
    least_stamp: int = 120  # pixels of such ink around a zone
    dash_width: int = 7  # of a dashed line between cells
    dashed_length: int = 31  # of such a line with its halo: more than that of a 1 or an i
    divider_length: int = 32  # of a line between cells: taller than 14-point capitals
    rule_length: int = 45  # longer than any stroke of a letter

    # Laying a page over the print
    flow_steps: tuple[int, ...] = (8, 8, 4, 4, 2)  # each step's pixel; the first reaches 12 or so
    flow_cell: int = 32
    flow_reach: float = 2.5  # cells over which paper stretches evenly
    surroundings: int = 70  # around a zone, where its print must show
    least_shown: float = 0.35  # share of that print; less, and the zone has moved

    # Lettering
    least_letter: int = 8  # height: a 6-point x
    word_gap: float = 0.45  # of the letters' height
    phrase_gap: float = 2.0
    inside: float = 0.7  # share of a word in a zone that makes all of it the zone's
    comb_gap: float = 0.5  # of the letters' height: each stands in a cell of its own
    caption: float = 0.55  # share of a zone's height above which a cell's caption ends
    caption_gap: float = 0.9  # of the letters' height, between a caption's words
    clipped: float = 0.1  # share of a caption's height that a zone's edge cuts off
    clipped_caption: float = 2  # heights by which it starts before a zone
    caption_height: int = 18  # of its capitals: 8 points, which is less than people type

    # Reading
    versions: tuple[int, ...] = (0, 1, 2, 0, 0, 0)  # of a line that touches print, by attempt
    versions_by_hand: tuple[int, ...] = (2, 1, 2, 0)  # a reader of hand print knows ruled lines
    second_looks: int = 3  # at the crop of a value that the page's reading has given
    surest: float = 0.9  # confidence of a page's own word that its pixels have cast doubt on
    margin: float = 0.2  # odds beyond what is enough, from which no further attempt is made
    touched: float = 1.8  # and more for a line that touches print, which may have taken strokes
    unstamped: float = 1.0  # odds against a line from which a stamp was taken away
    uneven_on_a_rule: float = 2.2  # where a rule may have cut the feet off type
    handwritten: float = 4.0  # and against handwriting, unless the reader can read that
    stop: float = 0.7  # of the capitals' height: a full stop ends within this of its word
    attempts: int = 4  # readings of a line, beyond which more of them prove little: they err alike
    repeated: float = 0.5  # odds against a line for each further one, unless all agree
    searchable: float = 0.55  # confidence from which a word outside any field is kept

    # Handwriting, in heights of its capitals
    hand_stroke: float = 0.13  # a pen's width; bold type, and most worn type, is thicker
    uneven: float = 0.026  # of tops and feet together; type has up to 0.02, or twice that if small
    least_step: float = 0.17  # between the levels of type, as from an x to a capital
    hand_height: int = 22  # pixels: people write larger than they type

    # Marks
    ticked: float = 0.07  # share of a box's inside: a thin tick covers 0.15
    unticked: float = 0.03  # specks cover less
    box_side: int = 22  # a larger box needs no larger tick
    overshoot: int = 20  # by which a cross may outgrow its box
    signed: int = 120  # length of stroke: initials have more
    unsigned: int = 50

    # Known words
    word_shown: float = 0.8  # share of a printed word's ink that the page must have
    bare: float = 0.95  # of an example's ink under an entry, if it has no entry there itself
    word_there: float = 0.3  # correlation of a word that can only be what is printed there
    word_same: float = 0.72  # of one that could be another
    tallest_letter: int = 90  # 40-point type
    most_unprinted: float = 0.6  # share of a page's lettering; with more, reading all is quicker


@dataclass(frozen=True)
class PhraseTuning:
    """Lengths are in font sizes."""

    level: float = 0.5  # by which the baselines of one line differ
    gap: float = 0.75  # between phrases: a space has 0.3, and 0.6 in justified type
    type_gap: float = 0.2  # is enough where the type changes
    scanned_gap: float = 1.2  # OCR measures ink, and tills print on a grid
    lines_up: int = 4  # in which the phrase above is sought: columns interleave their lines
    reach_up: float = 2.5  # from a caption down to its value
    overhang: float = 2.5  # of a caption over the sides of its value
    apart: float = 4  # from a phrase on the left, beyond which a caption above has the better claim
    column_depth: int = 30  # figures between a value and its column's head
    caption_words: int = 6  # more are a sentence
    longest_name: int = 12  # words
    name_lines: int = 3
    prose: int = 10  # words, beyond which a phrase is running text
    trimmed_words: int = 2  # that may stand before or after a name in its phrase


@dataclass(frozen=True)
class VoteTuning:
    """The odds that a reading is right, as natural logarithms."""

    unsure: float = -1.0  # of one without any confidence
    sure: float = 2.8  # of one with full confidence
    agreeing: float = 0.7  # for each other that agrees, times its confidence
    dissenting: float = -2.2  # for each that does not, times the square of that
    objection: float = -0.8  # and more, if one of those is legible
    objecting: float = 0.6  # the confidence from which it is: a damaged sign reads in two ways
    outvoted: float = -1.0  # if most readings are others, however unsure
    odd: float = -2.0  # for signs that seldom stand together, as in 36g or 4Paris
    echo: float = 0.5  # how much the others count beside the surest of those: they err alike
    enough: float = 1.6  # for a value to be given
    settled: float = 4.5  # from which no crop is read
    proven: float = 0.99  # the confidence of a guess by which an equation holds


@dataclass(frozen=True)
class LearningTuning:
    most_pages: int = 40  # of a part that are searched: as many from its start as from its end
    least_found: float = 0.25  # share of a column's values that must stand in their documents
    surveyed: int = 40  # documents whose dates say which order is usual, where no example does
    usual: float = 0.85  # share of those, or of examples, that makes a notation the field's
    most_examples: int = 300  # the newest: each correction has them all read again
    top_lines: int = 7  # phrases at the head of a page, among which a letterhead has its name
    most_terms: int = 12  # different amounts under one caption that take part in sums
    coin: Decimal = Decimal("0.05")  # to which tills round

    # Ranking. Scores are natural logarithms of odds.
    spread: float = 1.5  # by which a weight is expected to differ from its role's
    place_spread: float = 0.7  # the same for places, which change with the sender
    mistyped: float = 0.02  # share of examples whose value is not the one that was meant
    least_freedom: float = 0.4  # share of those spreads for a role that fits as it is
    freedom_cost: float = 1  # by which the full spreads must predict the folds better
    role_bonus: float = 4  # for a role over none, and again if the field is named after it
    shortlist: int = 60  # candidates of each example that stay in training
    folds: int = 5

    # Senders, by the cosine of their letterheads' words
    letterhead: int = 12  # lines
    same_layout: float = 0.45
    same_sender: float = 0.7
    twin: float = 0.88  # so alike that a single correction must overrule all else
    sharpness: float = 20  # an example that is 0.1 less alike has a seventh of the say
    ageing: float = 0.005  # by which that say falls with each later example
    printed: int = 3  # examples that must have a phrase for it to be part of the stationery
    same_name: float = 0.9  # likeness of two spellings of one name
    respelt: float = 0.8  # likeness of a misread name to its right spelling

    # Trust in what OCR has read, as odds
    repeated: float = 2.2  # for each other place that has the value, up to two
    unanimous: float = 1.2  # for a name: its readings are only as sure as their weakest word
    disputed: float = -0.8  # if two readings differ in a digit: the looks at one crop err alike
    disputing: float = 0.5  # the confidence from which a reading counts for that
    uncapitalised: float = -1.5  # for a name that starts in lower case and goes on in capitals
    adds_up: float = 3.5
    contradicted: float = -3.0  # the page's arithmetic gives nearly, but not quite, this value
    unusual: float = -3.0  # far outside the examples' range, or with other decimals
    range_examples: int = 5  # from which they have a range
    range_factor: float = 30  # by which an amount may exceed the examples'
    range_years: int = 2  # by which a date may lie outside theirs

    # Giving a value
    least_confidence: float = 0.8
    least_number_confidence: float = 0.9  # a wrong amount looks right, and gets booked
    tolerated: float = 0.08  # share of examples that may be wrong in cross-validation: typing errs
    plausible: float = 20  # odds of a name against none, from which it would be given if alone
    least_guess: float = 0.02
    least_reread: float = 0.1  # the share from which a rival of the best gets a second look
    guesses: int = 3


@dataclass(frozen=True)
class RowTuning:
    """Lengths are in font sizes."""

    longest_head: int = 9  # words in a phrase, where heads have run together
    same_head: float = 0.8  # likeness of a head's words where it is repeated or misread
    stacked: float = 0.5  # between the two lines of one head
    text_start: float = 4  # of a text, which says under which head it stands
    beside_head: float = 5  # by which a figure on the right of its cell may miss a head on the left
    cell_gap: float = 0.35  # more than a space
    carried_on: float = 0.8  # between the lines of one item
    most_tables: int = 8  # with different heads, in one part
    unchecked: float = 0.9  # the confidence of a table that states no sum


@dataclass(frozen=True)
class BesideTuning:
    """Lengths are in font sizes."""

    likeness: float = 0.85  # of a label as it was read to the one sought: one wrong letter in seven
    next_line: float = 3.2  # from a label to a value above or below it
    far: float = 26  # from a label, beyond which a text belongs to another column
    next_column: float = 6  # beyond where the neighbouring values start
    prose: int = 12  # words beside a label that make it part of a sentence
    heading: float = 1.6  # times the label's size, from which a text is a heading
    beside_head: float = 2  # by which a figure may miss its column's head
    longest_column: int = 60  # figures under a label
    rounding: Decimal = Decimal("0.05")  # by which a final amount may be less than an earlier one
    # Width and height, where no words say how far a value reaches.
    text_room: tuple[float, float] = (12, 1.5)
    tick_room: tuple[float, float] = (2.8, 2.2)
    signature_room: tuple[float, float] = (18, 3.5)


BESIDE = BesideTuning()
FIELDS = FieldTuning()
LEARNING = LearningTuning()
PHRASES = PhraseTuning()
VOTES = VoteTuning()
ROWS = RowTuning()
