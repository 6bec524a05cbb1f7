"""The structure of a whole document: margins, front matter, headings, lists and sections.

It sees blocks only, knows no database, and imports no other subpackage of `layout`.
"""
