-- For each count above 0, number << 32 | count.
SELECT string_agg(int8send(number << 32 | support), '') FROM ({matches}) AS matches
