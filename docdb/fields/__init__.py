"""Named zones of a template, and what its pages hold there."""
