"""The tabs beside a page or a template, each with a `show`. May import commands, ui and web."""
