"""Form identification: which known form a page is, or that it is none."""
