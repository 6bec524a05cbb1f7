"""Learns a field from parts whose value is known, and measures it by cross-validation."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from docdb.fields.learning.candidates import (
    Candidate,
    bare_name,
    candidates_in,
    key_of,
    likeness,
    matches,
)
from docdb.fields.learning.deciding import answer
from docdb.fields.learning.model import NOTHING, Model, Search
from docdb.fields.learning.ranking import Choices, fit, fit_with_folds
from docdb.fields.learning.roles import LABELLED, roles_of, weights_of
from docdb.fields.learning.senders import Precedent, letterhead_of, signature_of
from docdb.fields.notation.parsing import meanings
from docdb.fields.spans.credit_notes import is_credit_note
from docdb.fields.spans.finding import customary_order, is_money, notation_shown
from docdb.fields.spans.phrases import PhrasedPage, SecondLook
from docdb.fields.spans.vocabulary import concepts_of, keys_of
from docdb.fields.tuning import LEARNING


@dataclass(frozen=True)
class Example:
    pages: Sequence[PhrasedPage]
    value: str | None  # as it is stored; None if the part has none
    look: SecondLook


class Score(NamedTuple):
    """Counts of examples, each read by weights that were fitted without it."""

    examples: int = 0
    found: int = 0  # those whose value stands on their pages
    right: int = 0
    held: int = 0
    wrong: int = 0
    disputed: tuple[tuple[int, str], ...] = ()  # examples by place, with what is read there instead


def learn(start: Model, examples: Sequence[Example], *, keeps_role: bool) -> tuple[Model, Score]:
    """`start` has the field's name, a shape of its kind, and a default role and notation."""
    if not examples:
        return start, Score()
    model = _surveyed(start if keeps_role else _shaped(start, examples), examples)
    searches = [
        Search(model, example.pages, model.precedents[:at] + model.precedents[at + 1 :])
        for at, example in enumerate(examples)
    ]
    choices = Choices.of(list(map(_choice, searches, examples)))
    is_taught = np.bincount(choices.examples, choices.is_right) > 0
    choices = choices.where(is_taught[choices.examples])
    if not keeps_role:
        model = replace(model, role=_best_role(model, choices))
    changes, by_fold = fit_with_folds(choices, weights_of(model.shape, model.role))
    model = replace(model, changes=changes)
    weights = [replace(model, changes=each).weights for each in by_fold]
    answers = [
        answer(search, weights[at % LEARNING.folds], example.look)
        for at, (search, example) in enumerate(zip(searches, examples, strict=True))
    ]
    outcomes = [
        (each.entry.confidence, is_same(each.entry.value, example.value, model.kind))
        for each, example in zip(answers, examples, strict=True)
    ]
    model = replace(model, threshold=_threshold(outcomes, model.kind))
    given = [is_right for confidence, is_right in outcomes if confidence >= model.threshold]
    counts = sum(given), len(examples) - len(given), len(given) - sum(given)
    disputed = tuple(
        (at, each.entry.value)
        for at, (each, (confidence, is_right)) in enumerate(zip(answers, outcomes, strict=True))
        if each.entry.value and not is_right and confidence >= LEARNING.least_confidence
    )
    return model, Score(len(examples), int(is_taught.sum()), *counts, disputed)


def is_same(one: str | None, other: str | None, kind: str) -> bool:
    """Whether two values are equal. People spell names loosely."""
    if one is None or other is None:
        return one == other
    if kind == "text" and " " in other:
        return likeness(bare_name(one), bare_name(other)) >= LEARNING.same_name
    return key_of(one, kind) == key_of(other, kind)


def _shaped(model: Model, examples: Sequence[Example]) -> Model:
    """With the narrowest shape that nearly all the examples have."""
    values = [each for each in examples if each.value]
    if model.kind == "text":
        codes = sum(
            " " not in e.value and any(map(str.isdigit, e.value)) for e in values if e.value
        )
        return replace(model, shape="code" if codes > 0.7 * len(values) else "name", role=LABELLED)
    if model.kind == "number":
        found = [
            matches(candidates_in(each.pages, "number", model.notation)[0], each.value, "number")
            for each in values[-10:]
            if each.value
        ]
        amounts = sum(any(is_money(each.span.text) for each in equals) for equals in found)
        shape = "amount" if amounts >= 0.7 * sum(map(bool, found)) else "number"
        return replace(model, shape=shape, role=LABELLED)
    return model


def _surveyed(model: Model, examples: Sequence[Example]) -> Model:
    """With what needs no fitting: where the examples' values stand, and how they are written."""
    precedents, pages, phrases = [], [], Counter[str]()
    for example in examples:
        found, notation = _located(model, example)
        signatures = sorted({signature_of(each) for each in found})
        letterhead = letterhead_of(example.pages)
        precedents.append(Precedent(letterhead, example.value, signatures, notation))
        pages += [each.page for each in found[:1]]
        phrases.update(
            {"".join(e.keys) for page in example.pages[:1] for e in page.phrases if e.keys}
        )
    notations = Counter(each.notation for each in precedents if each.notation)
    notation = model.notation
    for leader, count in notations.most_common(1):
        notation = leader if count >= LEARNING.usual * notations.total() else None
    return replace(
        model,
        notation=notation,
        is_on_first_page=model.kind == "text" and not any(pages),
        printed=sorted(key for key, count in phrases.items() if count >= LEARNING.printed),
        precedents=precedents,
        credit_sign=_credit_sign(examples) if model.shape == "amount" else None,
        customs=sorted({custom for each in examples if (custom := customary_order(each.pages))}),
    )


def _credit_sign(examples: Sequence[Example]) -> int | None:
    """That of the newest example that is a credit note."""
    values = [
        Decimal(e.value) for e in examples if e.value and any(map(is_credit_note, e.pages[:1]))
    ]
    return next((1 if each > 0 else -1 for each in reversed(values) if each), None)


def _located(model: Model, example: Example) -> tuple[list[Candidate], str | None]:
    """Where an example's value stands, and the notation that this shows, if it shows one."""
    if example.value is None:
        return [], None
    if model.kind == "text":
        for pages in example.pages[:1], example.pages:
            if found := matches(candidates_in(pages, model.shape, None)[0], example.value, "text"):
                break
        return found, None
    key = key_of(example.value, model.kind)
    candidates = candidates_in(example.pages, model.shape, None)[0]
    for notation in None, "ymd":
        fitting = {
            each: [
                name
                for name, value in meanings(each.span.text, model.kind, notation).items()
                if key_of(value, model.kind) == key
            ]
            for each in candidates
        }
        if found := [each for each, names in fitting.items() if names]:
            shown = Counter(names[0] for names in fitting.values() if len(names) == 1)
            own = notation_shown([each.span for each in candidates], model.kind, None)
            return found, shown.most_common(1)[0][0] if shown else own
    return [], None


def _choice(search: Search, example: Example) -> tuple[list[list[str]], list[bool]]:
    right = set(search.matching(search.candidates, example.value) if example.value else ())
    marks = [each in right for each in search.candidates]
    return [*search.features, [NOTHING]], [*marks, example.value is None]


def _best_role(model: Model, choices: Choices) -> str:
    """The one that fits best nearly as it is. Fitted freely, any role fits twenty examples."""
    priors = {role: weights_of(model.shape, role) for role in roles_of(model.shape)}
    short = choices.where(np.any([choices.best(each) for each in priors.values()], axis=0))
    costs = {role: fit(short, prior, LEARNING.least_freedom)[1] for role, prior in priors.items()}
    costs[LABELLED] += LEARNING.role_bonus
    for role in concepts_of(keys_of(model.name)) & costs.keys():
        costs[role] -= LEARNING.role_bonus
    return min(costs, key=costs.__getitem__)


def _threshold(outcomes: list[tuple[float, bool]], kind: str) -> float:
    """The least confidence at which cross-validation errs no more often than typing does."""
    wrong = sorted((confidence for confidence, is_right in outcomes if not is_right), reverse=True)
    untolerated = wrong[math.ceil(LEARNING.tolerated * len(outcomes)) :]
    least = LEARNING.least_number_confidence if kind == "number" else LEARNING.least_confidence
    return max([least, *(each + 1e-6 for each in untolerated[:1])])
