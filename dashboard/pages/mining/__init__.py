"""The pages of rules, runs, violations and findings."""
