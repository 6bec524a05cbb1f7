"""The tabs of the review page. Each has a function `show`, which gives its content."""
