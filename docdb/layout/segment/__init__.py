"""Cuts a page into blocks: tables, formulas, paragraphs, listings and figures, in reading order.

It imports `layout.tables` and the modules at the top of `layout`, and knows no database.
"""
