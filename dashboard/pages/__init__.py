"""A module for each address, with a function `show`. May import panels and all that they may."""
