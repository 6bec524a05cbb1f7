-- Whether a condition holds for one part's values, and for each of its rows unless it sums them.
-- The line break ends a comment in the condition.
SELECT bool_and(holds)
FROM (SELECT {values}) AS part, LATERAL (
    SELECT true AND ({condition}
    ) AS holds
    {tables}
) AS checked
