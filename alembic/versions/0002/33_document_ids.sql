-- Every table that derives from a document carries its id.

ALTER TABLE docdb_store.decisions ADD document_id bigint;
UPDATE docdb_store.decisions AS own SET document_id = page.document_id
FROM docdb_store.pages AS page WHERE page.page_id = own.page_id;
ALTER TABLE docdb_store.decisions ALTER document_id SET NOT NULL;

ALTER TABLE docdb_store.evidence ADD document_id bigint;
UPDATE docdb_store.evidence AS own SET document_id = page.document_id
FROM docdb_store.pages AS page WHERE page.page_id = own.page_id;
ALTER TABLE docdb_store.evidence ALTER document_id SET NOT NULL;

ALTER TABLE docdb_store.group_pages ADD document_id bigint;
UPDATE docdb_store.group_pages AS own SET document_id = page.document_id
FROM docdb_store.pages AS page WHERE page.page_id = own.page_id;
ALTER TABLE docdb_store.group_pages ALTER document_id SET NOT NULL;

ALTER TABLE docdb_store.part_pages ADD document_id bigint;
UPDATE docdb_store.part_pages AS own SET document_id = page.document_id
FROM docdb_store.pages AS page WHERE page.page_id = own.page_id;
ALTER TABLE docdb_store.part_pages ALTER document_id SET NOT NULL;

ALTER TABLE docdb_store.page_cues ADD document_id bigint;
UPDATE docdb_store.page_cues AS own SET document_id = page.document_id
FROM docdb_store.pages AS page WHERE page.page_id = own.page_id;
ALTER TABLE docdb_store.page_cues ALTER document_id SET NOT NULL;
