"""Views, functions and fixed queries, one to a file."""
