"""A stored run's rules on other documents: `compare` and `check`."""
