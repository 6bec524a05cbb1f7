"""Multi-level association rules over the layout, labels and words of documents (SPADA)."""
