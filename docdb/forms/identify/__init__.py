"""The default method, and what neighbours and people decide. May import templates and matching."""
