"""From frequent patterns to ranked rules in plain English."""
