-- Replaces what is known of a template page.
UPDATE {store}.template_pages SET model = %b, version = %s WHERE template_page_id = %s
