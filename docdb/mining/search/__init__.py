"""The search for frequent patterns."""
