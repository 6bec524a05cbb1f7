"""Multi-level association rules over the layout, labels and words of documents (SPADA).

`run.mine` is the way in. It writes the `facts` of some documents in the `language` of patterns,
has the `search` propose candidates for `counting`, and derives `rules` from the frequent ones.
"""
