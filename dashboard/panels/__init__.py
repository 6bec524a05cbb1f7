"""The tabs beside a page or a template. Each has a function `show`."""
