"""The verbs behind the dashboard. Each pages, sorts and filters in SQL."""
