-- The settings that pg_dump's statements count on.
SELECT set_config(name, value, true)
FROM (VALUES
    ('search_path', ''), ('check_function_bodies', 'off'), ('standard_conforming_strings', 'on'),
    ('xmloption', 'content'), ('row_security', 'off')
) AS settings (name, value)
