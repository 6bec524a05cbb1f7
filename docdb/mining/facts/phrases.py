"""Finds boilerplate: runs of words that many documents share letter for letter."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from docdb.db.connection import Connection
from docdb.db.queries import column, query
from docdb.mining.overlap import overlap

Words = tuple[str, ...]
Holders = int  # a bit for each document of the sample


@dataclass(frozen=True)
class Boilerplate:
    # Documents searched, evenly spread: a line on a fifth of all stands on 24 of these.
    documents: int = 120
    # Blocks of each, enough for a paper with its references.
    blocks: int = 400
    # The share of the documents in which a phrase must stand.
    least_share: float = 0.2
    # Words shown of a long line: a sentence about it must still fit a screen's row or two.
    most_words: int = 20
    # Words from which running prose is no longer a turn of speech, such as "in this paper we".
    prose_words: int = 8
    # A phrase grows while it keeps this share of its documents; scans misread a few.
    kept_share: float = 0.8
    # Phrases that stand in the same documents: a form has dozens, and they all say one thing.
    most_alike: int = 4
    # The overlap of their documents from which two phrases are alike.
    alike: float = 0.85


BOILERPLATE = Boilerplate()

_WORD = re.compile(r"[^\W\d_]{3,}")


def write_phrases(
    conn: Connection, run_id: int, documents: list[int], count: int, min_count: int
) -> None:
    sample = documents[:: -(-len(documents) // BOILERPLATE.documents)]
    chosen = {"documents": sample, "blocks": BOILERPLATE.blocks}
    phrases = find_phrases(column(conn, query("mining/sample_texts"), chosen), count, min_count)
    conn.execute("INSERT INTO docdb_store.phrases SELECT %s, unnest(%s::text[])", [run_id, phrases])


def find_phrases(documents: list[list[str]], count: int, min_count: int) -> list[str]:
    """The longest and commonest phrases in some documents' blocks, one for each line."""
    least = max(2, min_count, BOILERPLATE.least_share * len(documents))
    blocks: dict[Words, Holders] = defaultdict(int)
    for place, texts in enumerate(documents):
        for text in texts:
            blocks[tuple(text.split())] |= 1 << place
    pairs: dict[Words, Holders] = defaultdict(int)
    for words, holders in blocks.items():
        for pair in pairwise(words):
            pairs[pair] |= holders
    common = {pair: holders for pair, holders in pairs.items() if holders.bit_count() >= least}
    runs = {run for words in blocks for run in _runs(words, common, least) if _is_set_text(run)}
    holders_of, blocks_of = _occurrences(runs, blocks)
    chosen: list[Words] = []
    for run in sorted(runs, key=lambda run: (-_worth(run, holders_of[run]), run)):
        if len(chosen) < count and holders_of[run].bit_count() >= least:
            alike = [
                x for x in chosen if overlap(holders_of[x], holders_of[run]) >= BOILERPLATE.alike
            ]
            is_new = all(blocks_of[run].isdisjoint(blocks_of[each]) for each in alike)
            is_new &= not any(_share_words(run, each) for each in chosen)
            if is_new and len(alike) < BOILERPLATE.most_alike:
                chosen.append(run)
    return [" ".join(each) for each in chosen]


def _runs(words: Words, common: dict[Words, Holders], least: float) -> Iterator[Words]:
    """The stretches of a block whose pairs of words all stand in much the same documents."""
    masks = [common.get(pair, 0) for pair in pairwise(words)]
    reached = 0
    for start, holders in enumerate(masks):
        if not holders or not (words[start][0].isupper() or start == 0):
            continue
        end, floor = start + 1, max(least, BOILERPLATE.kept_share * holders.bit_count())
        while end < len(masks) and (holders := holders & masks[end]).bit_count() >= floor:
            end += 1
        if end > reached:
            reached = end
            yield _trimmed(words[start : end + 1])


def _trimmed(run: Words) -> Words:
    """Without the last word of a sentence before it, and a loose end such as "of the" or "/"."""
    if len(run) > 3 and re.fullmatch(r"\w{3,}\.", run[0]):
        run = run[1:]
    run = run[: BOILERPLATE.most_words]
    while run and len(run[-1]) <= 3 and (run[-1].islower() or run[-1] in "/-|&"):
        run = run[:-1]
    return run


def _is_set_text(run: Words) -> bool:
    """Whether it reads like a name, a heading or a notice."""
    real = [each for each in run if _WORD.search(each)]
    capitals = sum(each[0].isupper() for each in real[1:])
    is_whole = len(real) >= 2 and len(run) >= 3
    return is_whole and (capitals > 0 or len(real) >= BOILERPLATE.prose_words)


def _occurrences(
    runs: set[Words], blocks: dict[Words, Holders]
) -> tuple[dict[Words, Holders], dict[Words, set[int]]]:
    """Each run's documents and blocks."""
    by_start = defaultdict(list)
    for run in runs:
        by_start[run[:2]].append(run)
    found, found_in = dict.fromkeys(runs, 0), defaultdict(set)
    for block, (words, holders) in enumerate(blocks.items()):
        for start, pair in enumerate(pairwise(words)):
            for run in by_start.get(pair, ()):
                if words[start : start + len(run)] == run:
                    found[run] |= holders
                    found_in[run].add(block)
    return found, found_in


def _worth(run: Words, holders: Holders) -> float:
    return len(run) ** 0.5 * holders.bit_count()


def _share_words(one: Words, other: Words) -> bool:
    """Whether they are pieces of one line: most of the shorter one's pairs stand in the other."""
    shared = set(pairwise(one)).intersection(pairwise(other))
    return 2 * len(shared) >= min(len(one), len(other)) - 1
