"""Joins the sets of like pages that always follow each other into forms of several pages."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import mode

from docdb.forms.discovery.tuning import DISCOVERY

Copy = list[int]  # the pages of one filled-in form


@dataclass(frozen=True)
class Group:
    """One form. Pages are named by their numbers among all the pages of a discovery."""

    pages: list[list[int]]  # for each page of the form, its copies, the most typical first
    examples: list[Copy]

    def __len__(self) -> int:
        return sum(map(len, self.pages))


def copies_among(pages: Iterable[int], follows: Sequence[bool]) -> float:
    """How many copies of a form like pages amount to. `follows` is false where a run starts."""
    chosen = set(pages)
    return sum(DISCOVERY.next_page if follows[p] and p - 1 in chosen else 1 for p in chosen)


def find_groups(sets: list[list[int]], follows: Sequence[bool]) -> list[Group]:
    """From sets of like pages, each the most typical first. The largest group comes first."""
    set_of = {page: number for number, pages in enumerate(sets) for page in pages}
    steps = list(_steps(set_of, follows))
    links = _links([(set_of.get(before, -1), set_of[page]) for before, page in steps], len(follows))
    copies: list[Copy] = []
    for before, page in steps:
        step = set_of.get(before, -1), set_of[page]
        is_later_page = step[0] == step[1] and set_of[copies[-1][0]] != step[1]
        if step in links or is_later_page:
            copies[-1].append(page)
        else:
            copies.append([page])
    groups = (_group(each, sets, set_of) for each in _by_form(copies, set_of))
    return sorted(groups, key=len, reverse=True)


def _steps(set_of: dict[int, int], follows: Sequence[bool]) -> Iterator[tuple[int, int]]:
    """Each page of a set, after the one that comes shortly before it in its document, or -1."""
    before = -1
    for page, is_onward in enumerate(follows):
        if not is_onward or page - before > DISCOVERY.gap + 1:
            before = -1
        if page in set_of:
            yield before, page
            before = page


def _links(steps: list[tuple[int, int]], page_count: int) -> set[tuple[int, int]]:
    """The pairs of sets of which the second continues the first."""
    counts = Counter(step for step in steps if step[0] != step[1])
    sizes, exits = Counter(second for _, second in steps), Counter(first for first, _ in steps)
    # Like pages in a row may be one form's further pages, so only the first needs a link.
    runs = Counter(second for _, second in counts.elements())
    links: set[tuple[int, int]] = set()
    # In a batch of one form, its last page is always followed by its first: but less often than
    # the other way round, and it never opens the batch.
    for first, second in sorted(counts, key=lambda pair: -counts[pair] - counts[-1, pair[0]]):
        count = counts[first, second]
        if first < 0 or count < DISCOVERY.least_copies or _leads_to(second, first, links):
            continue
        onward, backward = count / sizes[first], count / runs[second]
        is_mutual = min(onward, count / sizes[second]) >= DISCOVERY.always
        chance = exits[first] * sizes[second] / page_count
        is_telling = count >= max(DISCOVERY.lift * chance, DISCOVERY.least_cohort)
        if is_mutual or (max(onward, backward) >= DISCOVERY.always and is_telling):
            links.add((first, second))
    return links


def _leads_to(start: int, goal: int, links: set[tuple[int, int]]) -> bool:
    reached, fresh = set(), {start}
    while fresh:
        reached |= fresh
        fresh = {second for first, second in links if first in fresh} - reached
    return goal in reached


def _by_form(copies: list[Copy], set_of: dict[int, int]) -> Iterable[list[Copy]]:
    """The copies that start with the same page. One that has lost its start joins the others."""
    forms: dict[int, list[Copy]] = {}
    continued: dict[int, Counter[int]] = {}
    for first, *later in copies:
        forms.setdefault(set_of[first], []).append([first, *later])
        for each in {set_of[page] for page in later}:
            continued.setdefault(each, Counter())[set_of[first]] += 1
    for start, starts in continued.items():
        if start in forms and len(forms[start]) <= starts.total():
            headless = forms.pop(start)
            # A page that several forms share could be any of theirs.
            if len(starts) == 1 and (form := next(iter(starts))) in forms:
                forms[form] += headless
    return forms.values()


def _group(copies: list[Copy], sets: list[list[int]], set_of: dict[int, int]) -> Group:
    order: dict[int, int] = {}  # the place of each set in the fullest copy that has it
    for copy in sorted(copies, key=lambda copy: -len({set_of[page] for page in copy})):
        for page in copy:
            order.setdefault(set_of[page], len(order))
    own = {page for copy in copies for page in copy}
    pages = [[page for page in sets[number] if page in own] for number in order]
    return Group(_variants_joined(pages, copies), _examples(copies, pages))


def _variants_joined(pages: list[list[int]], copies: list[Copy]) -> list[list[int]]:
    """Sets that stand in the same place of their copies are two looks of one page of the form."""
    copy_of = {page: number for number, copy in enumerate(copies) for page in copy}
    place_of = {page: place for copy in copies for place, page in enumerate(copy)}

    def are_variants(first: list[int], second: list[int]) -> bool:
        is_apart = {copy_of[page] for page in first}.isdisjoint(copy_of[page] for page in second)
        return is_apart and mode(map(place_of.get, first)) == mode(map(place_of.get, second))

    joined: list[list[int]] = []
    for like in pages:
        if variant := next((each for each in joined if are_variants(each, like)), None):
            variant += like
        else:
            joined.append(list(like))
    return joined


def _examples(copies: list[Copy], pages: list[list[int]]) -> list[Copy]:
    """Typical copies, but not the most typical alone, which tend to be one sender's."""
    by_start = {copy[0]: copy for copy in copies}
    whole = [by_start[page] for page in pages[0] if page in by_start] or copies
    count = min(DISCOVERY.examples, len(whole))
    reach = max(count, int(DISCOVERY.typical * len(whole)))
    chosen = [whole[number * reach // count] for number in range(count)]
    for like in map(set, pages):  # a page that only long copies have must be learnt too
        if all(like.isdisjoint(copy) for copy in chosen):
            chosen += [copy for copy in copies if not like.isdisjoint(copy)][:2]
    return chosen
