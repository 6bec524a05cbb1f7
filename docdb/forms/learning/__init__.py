"""Makes and changes templates from examples. May import identify, templates and matching."""
