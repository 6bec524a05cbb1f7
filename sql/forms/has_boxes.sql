-- Whether a field lies in a box of this template page.
SELECT EXISTS (SELECT FROM docdb_store.fields WHERE template_page_id = %s)
