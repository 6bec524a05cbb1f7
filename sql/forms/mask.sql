-- A template page's mask, as a text of ones and zeros.
SELECT docdb_store.mask_of(
    %(template_page_id)s, %(least_pages)s, %(most_pages)s, %(least_tiles)s
)::text
