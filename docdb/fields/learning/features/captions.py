"""The features of a candidate's captions, and how they compare with the field's name."""

from functools import lru_cache

from docdb.fields.spans.captions import Captions
from docdb.fields.spans.vocabulary import Keys, concepts_of


@lru_cache(maxsize=20_000)
def caption_features(captions: Captions, name: Keys) -> tuple[str, ...]:
    own, says = captions.own, captions.says
    found = {f"caption:{key}" for key in own} | {f"says:{each}" for each in says(own)}
    found.add(f"caption={' '.join(own)}")
    if own is captions.left and own:
        found.add("caption on the left" if captions.is_direct else "figures between")
        found |= {f"outer says:{each}" for each in says(captions.outer)}
    elif own:
        found.add("caption above" if captions.above else "in a column")
    else:
        found.add("no caption")
    if "end" in says(own) and "seller" not in says(own):
        found.add("addressed")  # as by "Bill to", but not "Remit to"
    if captions.head:
        found.add("under figures")
    for side in "left", "outer", "above", "head":
        found |= {f"{side}:{key}" for key in getattr(captions, side)}
    # A field's name is often its caption. A bare "Name:" takes its meaning from further left.
    if own is captions.left and says(own) == {"name"} and len(own) == 1:
        own = captions.outer + own
    best = max(own, captions.left, captions.above, key=lambda keys: len(_shared(keys, name)))
    if shared := _shared(best, name):
        found.add("named")
        if len(shared) == len(name):
            found.add("named in full")
        if all(
            _shared((key,), name) or says((key,)) in ({"name"}, {"number"}, {"heading"})
            for key in best
        ):
            found.add("named alone")
            telling = [word for word in name if concepts_of((word,)) != {"number"}]
            if telling and set(telling) <= set(shared):
                found.add("named exactly")
        if best is captions.above and captions.left and captions.left is captions.own:
            found.add("named only above")
    return tuple(found)


def _shared(keys: Keys, name: Keys) -> list[str]:
    """The words of a field's name that a caption has, perhaps shortened."""
    return [word for word in name if any(_is_form_of(key, word) for key in keys)]


def _is_form_of(key: str, word: str) -> bool:
    is_shortened = min(len(key), len(word)) > 2 and (key.startswith(word) or word.startswith(key))
    return key == word or is_shortened or concepts_of((key,)) == concepts_of((word,)) == {"number"}
