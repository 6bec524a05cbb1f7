-- Records how a run went.
UPDATE docdb_store.runs SET seconds = %s, candidate_count = %s, advice = %s WHERE run_id = %s
