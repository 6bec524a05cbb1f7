"""The constants of the `auto` method.

Lengths are in frame pixels unless said otherwise: a frame shows a page's print, level, at one width
whatever the paper, the resolution and the margins.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class AutoTuning:
    # Finding the print on a page
    page_side: int = 1400  # pixels to decode at least: 6-point print stays legible
    survey_area: int = 390 * 520  # pixels: enough to see lines of text
    faintest_ink: int = 14  # grey levels below the paper: above a scanner's grain
    least_ink: float = 0.0006  # share of the page: less is specks on a blank sheet
    frame_width: int = 240  # words blur to blobs, which survive any scanner
    longest_frame: int = 1500  # a till roll of six widths; the rest is not looked at

    # Features
    point_blur: float = 1.6  # about half a word's height
    patch_side: int = 12  # samples
    patch_pitch: float = 2.2  # between samples: a patch spans a ninth of the print
    frequencies: int = 7  # cosines each way, which gives 48 numbers a patch
    spread_cell: int = 22  # points compete within a cell, so a stamp cannot take them all
    points: int = 240  # a page, for alignment
    probes: int = 16  # a page, for voting: a third of them find their form
    further_probes: int = 64  # where the first ones find nothing
    # A reference's (scale, points indexed). A patch tolerates 12%; stamps and margins cause more.
    scales: tuple[tuple[float, int], ...] = ((1.0, 150), (0.82, 45), (1.22, 45))

    # Voting and alignment
    neighbours: int = 4  # a probe, as in the paper
    chance_likeness: float = 0.7  # cosine up to which a neighbour gives no vote
    search_breadth: int = 10  # hnsw.ef_search
    references_in_memory: int = 120  # so few are searched exactly, sooner than the index answers
    shortlist: int = 4  # references aligned, at most, for each way up
    least_votes: float = 0.11  # for each probe: chance mostly gives less
    best_guess: float = 0.25  # votes a probe that make a best guess where nothing aligns
    vote_share: float = 0.25  # of the best-voted page's, to be on the shortlist
    match_tolerance: float = 3.0  # paper stretches, and points wander
    close_fit: float = 0.5  # mean error at which there is no perspective worth looking for
    least_matches: int = 9  # chance aligns up to about seven

    # Tiles, in pixels at a reference's zoom, where letters are `letter_height` high
    letter_height: float = 5.5
    line_height: int = 9  # a tile found further off has slipped
    tile_size: tuple[int, int] = (32, 16)  # about one word
    tile_reach: int = 3  # what one map for the whole page leaves over
    warp_rounds: int = 4  # each follows a crease about one tile further
    stray_tiles: float = 0.1  # share that has slipped; more is a page of another length
    tiles: int = 200  # of a reference without marks: the share found is then good to 3%
    least_tiles: int = 12  # fewer are no evidence
    tile_match: float = 0.6  # correlation: other words in the same place stay under 0.5
    lone_print: float = 0.6  # share of a lone example that is taken to be print, not entries

    # Deciding, by the share of a template's print that is found on the page
    accept: float = 0.6  # other shops with the same till, and sibling forms, reach about 0.55
    certain: float = 0.8  # no other reference need be tried
    right_way_up: float = 0.4  # no other turn need be tried
    twin: float = 0.7  # of one template's print on the other's example
    decisive_margin: float = 0.2  # over a template that fits too, but is no twin
    later_certainty: float = 0.6  # the most that a later page gets alone, so its first page decides
    least_certainty: float = 0.35  # that the runner-up is ruled out; below, the page is ambiguous

    # Landmarks, in pixels at twice a reference's zoom
    landmark_size: tuple[int, int] = (20, 16)  # two letters, so that one changed digit shows
    landmark_reach: int = 3  # what following the tiles leaves over
    landmarks: int = 24  # for each side of a pair of twins
    landmark_match: float = 0.7  # correlation
    landmark_gap: float = 0.15  # by which the twin must correlate less than other examples do
    decisive_landmarks: float = 2.0  # a lead that leaves no doubt
    weak_landmarks: float = 1.2  # the most of that lead that can come from weak ones
    weak_weight: float = 0.12  # ten weak ones make a lead that counts
    chance_weight: float = 0.15  # of one that may be an entry, or a tick
    lone_weight: float = 0.7  # even a stamp at the head may pass for print
    moved_reach: int = 18  # within which the same words have merely moved
    witnesses: int = 3  # other examples that are consulted about what is print

    # Marks: all the small print of a preprinted form, by which unknown editions are noticed
    preprinted_marks: int = 720  # about 250 words that the examples share; invoices have fewer
    preprinted_zoom: float = 1.5  # less means letters as large as a till prints
    tile_doubt: float = 0.82  # correlation below which a tile's marks are looked at
    mark_match: float = 0.68  # correlation: small print, bold in one example and thin in another
    mark_change: float = 0.58  # correlation below which a mark is lost
    mark_left: float = 0.7  # share of a mark's strokes: with more, it is only overprinted
    mark_added: float = 1.3  # of its contrast: so it is with more of that
    edge: float = 0.06  # share of the print's height, at top and bottom, where editions are named
    heading: float = 0.18  # share of it, at the top, that has few entries
    changed_run: int = 3  # marks close together at an edge, or one more in the heading: a date
    few_marks: int = 5  # so few changed ones count only in a phrase with figures
    caption_reach: float = 2.2  # font sizes: an entry stands so close below its caption
    changed_marks: int = 55  # anywhere: a paragraph, more than two examples' entries have in common
    slipped_tiles: int = 10  # more than one entry, which may be typed anywhere

    # A lone example of a preprinted form, which is known by its words
    preprinted_words: int = 120  # at least
    preprinted_figures: float = 0.2  # share of the words that have digits: invoices have more
    invoice_figures: int = 15  # such words in a heading: a stamped form has up to 12
    edition_edge: float = 0.15  # share of the print's height, at top and bottom, that names it
    read_edge: float = 0.2  # of the frame, which has margins, is read to find that print
    edge_reach: int = 5  # pixels of small print: few tiles follow the paper out there
    date_change: float = 0.77  # of the correlation of the rest of the phrase
    date_marks: int = 5  # that are so unlike,
    date_length: int = 8  # among so many in a row
    edition_words: int = 9  # a longer phrase is prose
    form_heading_found: float = 0.22  # share of the heading's tiles: stamps leave more
    slipped_share: float = 0.12  # of the tiles found: the form has been set anew

    # Till receipts, whose senders share software and so all but their headings
    till_zoom: float = 1.25  # less means letters that are large for the paper
    heading_tiles: float = 0.25  # share of the tiles, from the top
    most_heading_tiles: int = 36  # some five lines, however long the receipt
    own_heading: float = 0.45  # share of those found: other senders reach 0.3
    print_above: float = 0.45  # share of a page's points above the reference: it is a larger form

    # Words, where pixels leave doubt. Shares are of the runs of letters that the examples share.
    reading_zoom: float = 3.5  # times a reference's: letters of 19 pixels
    till_heading: float = 1.1  # of the print's width is read, from the top: that may be a torn edge
    form_heading: float = 0.3
    heading_lines: int = 6  # with a sender's name and address
    heading_decay: float = 0.8  # of their weight, a line: the last may be the till's own
    searched_lines: int = 12  # of a page, in which they are sought
    shortest_line: int = 8  # letters and digits: shorter ones are stamps and specks
    run_length: int = 4  # letters: most runs survive a misread one
    least_runs: int = 30  # fewer are no evidence
    doubtful_till: float = 0.2  # share of the tiles from which words are asked
    doubtful_form: float = 0.4  # score from which they are
    most_slipped: float = 0.45  # share of the tiles found: a longer table moves fewer
    till_words: float = 0.5  # of the heading: other senders in the same street reach 0.45
    sender_digits: int = 9  # of a number that is one sender's; a date has fewer
    numbered_words: float = 0.2  # of the heading, that are enough together with such a number
    form_evidence: float = 1.05  # score and words together: sibling layouts reach 0.85
    words_alone: float = 0.65  # of a till's heading, where nothing aligns
    unaligned: int = 6  # best-voted tills whose headings are then compared
    word_margin: float = 0.15  # over another template whose words fit too

    # Masks: the tiles of a lone example that surely accepted pages show too
    sure: float = 0.7  # score of such a page
    least_sure_pages: int = 3
    sure_pages: int = 4  # with more, wear alone would mask most of the print
    least_masked_tiles: int = 24
    masked_percent: int = 70  # of those that a page must show

    # Learning, by the share of an example's tiles that another page shows
    same_page: float = 0.35  # pages of one form share only their headings
    same_place: float = 0.12  # enough, where both have the same number in their examples
    repeat: float = 0.6  # within one example, where headings recur on different pages
    twin_shortlist: int = 12  # pages compared with a new one
    twin_votes: float = 0.25  # of its votes for itself
    foreign: float = 0.9  # confidence with which an example is another template's, and refused
    references: int = 4  # added to a page at once; more only if they are unlike those
    reference_side: int = 2200  # pixels: 200 dpi, at which entries can be read

    # Looking at stored pages again
    stored_probes: int = 80  # each way up
    probe_likeness: float = 0.87  # cosine: chance mostly gives less
    least_probes: int = 4  # that are so alike, and that agree on a map


AUTO = AutoTuning()
