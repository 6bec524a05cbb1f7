"""One file a page. Each has a function `show`, and the actions that its controls post."""
