"""The viewer's tabs. Each has a function `show`, which gives its sheets and its panel."""
