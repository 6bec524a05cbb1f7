"""Describes each candidate by named features, which it has or has not. roles.toml weighs them."""
