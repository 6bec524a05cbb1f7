SELECT count(*) FILTER (WHERE in_group AND holds) AS documents,
       count(*) FILTER (WHERE in_group) AS of_documents,
       count(*) FILTER (WHERE NOT in_group AND holds) AS other_documents,
       count(*) FILTER (WHERE NOT in_group) AS of_other_documents
FROM (
    SELECT {in_group} AS in_group,
           {holds} AS holds
    FROM docdb.documents AS d
    WHERE d.status = 'done' AND d.collection IN ({collections})
      AND {compared}
    OFFSET 0
) AS compared
