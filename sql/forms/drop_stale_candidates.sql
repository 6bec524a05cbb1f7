-- Forgets the cross method's landmarks of the pages that have got more examples since.
DELETE FROM {store}.cross_candidates AS trained
USING {store}.template_pages AS page
WHERE page.template_page_id = trained.template_page_id AND page.version > trained.version
