"""Where the tables of a page are: by their rules, their headers or the alignment of their text.

It reads each likely region with the modules of `tables`, none of which imports it.
"""
