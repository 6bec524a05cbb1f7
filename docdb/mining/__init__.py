"""Multi-level association rules over the layout, labels and words of documents (SPADA).

`run.mine` writes the `facts` of some documents in the `language` of patterns, has the `search`
propose candidates for `counting`, and derives `rules` from the frequent ones. `applying` tries
stored rules on other documents, and `findings` compares documents with each other.

Subpackages import down this order: findings | applying, rules, search, counting, facts, language.
Of the rest of docdb it imports `db`. `catalogue` and `forgetting` load no NumPy.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
