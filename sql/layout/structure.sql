-- A document with its pages, sections and blocks, and the cells of its tables.
SELECT d.document_id, d.name, d.collection, d.status,
       (
           SELECT string_agg(text, ' ' ORDER BY page_number, reading_order)
           FROM docdb.blocks WHERE document_id = d.document_id AND label = 'title'
       ) AS title,
       ARRAY(
           SELECT to_json(page) FROM (
               SELECT page_id, page_number, width, height, rotation, skew, text_source
               FROM docdb.pages WHERE document_id = d.document_id ORDER BY page_number
           ) AS page
       ) AS pages,
       ARRAY(
           SELECT to_json(section) FROM (
               SELECT section_id, parent_id, level, title, first_page, last_page
               FROM docdb.sections WHERE document_id = d.document_id ORDER BY position
           ) AS section
       ) AS sections,
       ARRAY(
           SELECT to_json(block) FROM (
               SELECT block_id, page_id, page_number, label, text, block_type, x0, y0, x1, y1,
                      section_id, continues_block_id, t.table_id, t.cells
               FROM docdb.blocks
               LEFT JOIN (
                   SELECT block_id, table_id, json_agg(
                       json_build_object(
                           'row_number', row_number, 'column_number', column_number,
                           'row_span', row_span, 'column_span', column_span,
                           'is_header', is_header, 'text', text,
                           'x0', x0, 'y0', y0, 'x1', x1, 'y1', y1
                       ) ORDER BY row_number, column_number
                   ) AS cells
                   FROM docdb.table_cells WHERE document_id = d.document_id
                   GROUP BY block_id, table_id
               ) AS t USING (block_id)
               WHERE document_id = d.document_id
               ORDER BY page_number, reading_order
           ) AS block
       ) AS blocks
FROM docdb_store.documents AS d
WHERE d.document_id = %s
