-- Whether the latest discovery found this group, whatever has become of its pages.
SELECT EXISTS (SELECT FROM docdb_store.group_pages WHERE group_number = %s)
