"""The verbs for people who share a dashboard: their links, changes and long tasks."""
