"""The words of a page: its clean-up, its orientation, and text layers checked against pixels.

It may import `segment` for marks, the modules of `layout` itself, `text` and `reading`.
"""
