"""Generated reports with tables of many styles, and the true cells of each.

It imports `sample.prose` alone.
"""
