-- The planner cannot foresee how many facts come out of a query. It would sort millions in order
-- to join them to a few hundred, and cache look-ups that never repeat.
SELECT set_config('enable_mergejoin', 'off', true),
       set_config('enable_memoize', 'off', true),
       set_config('work_mem', %s, true)
