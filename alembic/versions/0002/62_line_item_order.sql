-- Line items are sorted by any column: numbers by size, and then texts, among which dates are ISO.

CREATE FUNCTION docdb_store.number_order(value text) RETURNS numeric
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN value ~ '^-?[0-9]{1,40}([.][0-9]{1,40})?$' THEN value::numeric END;

-- Serves sql/browsing/sorted_line_items.sql, in both directions.
CREATE INDEX cell_readings_in_order ON docdb_store.cell_readings (
    field_id, column_name, (value IS NULL),
    docdb_store.number_order(value), (left(lower(value), 40)) COLLATE "C", first_page_id, row_number
);
