-- The embeddings that match each candidate of an extension.
SELECT parent.first + place - 1 AS number, parent.bits & segment.bits[literal] AS bits
FROM unnest(parent.added) WITH ORDINALITY AS each (literal, place) OFFSET 0
