-- Whatever changes a finished document's parts or values marks it in the same transaction, cascades
-- included. So a command that is killed before it has brought them up to date loses nothing.

CREATE OR REPLACE FUNCTION docdb_store.unsettle_page() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO docdb_store.unsettled
    SELECT document_id FROM docdb_store.pages WHERE page_id = coalesce(NEW.page_id, OLD.page_id);
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER unsettle AFTER INSERT OR DELETE ON docdb_store.decisions
FOR EACH ROW EXECUTE FUNCTION docdb_store.unsettle_page();

CREATE OR REPLACE FUNCTION docdb_store.unsettle_template() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO docdb_store.unsettled
    SELECT DISTINCT document_id FROM docdb_store.parts
    WHERE template_id = coalesce(NEW.template_id, OLD.template_id);
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER unsettle AFTER INSERT ON docdb_store.template_examples
FOR EACH ROW EXECUTE FUNCTION docdb_store.unsettle_template();

CREATE OR REPLACE TRIGGER unsettle AFTER DELETE ON docdb_store.templates
FOR EACH ROW EXECUTE FUNCTION docdb_store.unsettle_template();

-- A field that is defined again has its kind set; one that is renamed has not.
CREATE OR REPLACE TRIGGER unsettle AFTER INSERT OR UPDATE OF kind ON docdb_store.fields
FOR EACH ROW EXECUTE FUNCTION docdb_store.unsettle_template();
