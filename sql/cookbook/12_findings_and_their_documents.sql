-- What contrast found, with some documents that show it
SELECT "group", sentence, p_value, (array_agg(name ORDER BY name))[:3] AS examples
FROM findings
JOIN finding_documents USING (finding_id)
JOIN documents AS d USING (document_id)
WHERE in_group
GROUP BY finding_id, "group", sentence, p_value
ORDER BY p_value
