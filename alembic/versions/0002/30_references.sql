-- What a template needs in order to be learnt again without one of its examples.
ALTER TABLE docdb_store.reference_pages
    ADD is_unfilled boolean NOT NULL DEFAULT false,  -- from a fillable PDF with nothing entered
    ADD is_redrawn boolean NOT NULL DEFAULT false;  -- in the frame of a first reference that has gone
