-- Halves the number of layers: a reference object matches if it does in either half.
SELECT number, substring(bits FOR length(bits) / 2) | substring(bits FROM length(bits) / 2 + 1) AS bits
FROM ({layers}) AS layers OFFSET 0
