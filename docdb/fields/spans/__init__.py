"""A page's words as phrases, the values that stand in them, and what their captions mean.

It knows neither pixels nor the database, and imports `notation`.
"""
