"""Vote and cross, as published. May import identify, templates and matching."""
