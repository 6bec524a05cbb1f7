"""Adding files, trying failed ones again, and removing documents."""

from docdb.api import Database
from docdb.dashboard.ui.controls import button
from docdb.dashboard.ui.inputs import form_dialog, removal, text_input, upload_dialog
from docdb.dashboard.ui.widgets import Content
from docdb.dashboard.ui.wording import counted
from docdb.dashboard.web.actions import Action, Outcome
from docdb.dashboard.web.request import Row
from docdb.dashboard.web.tasks import reports


def _read(tally: Row) -> Outcome:
    sentences = {
        "documents": f"Read {counted(tally['documents'], 'document')}.",
        "duplicates": f"{counted(tally['duplicates'], 'file')} had been stored before.",
        "failed": f"{counted(tally['failed'], 'file')} failed: the overview says why.",
        "skipped": f"Skipped {counted(tally['skipped'], 'file')} as no scan or PDF.",
    }
    message = " ".join(text for name, text in sentences.items() if tally[name])
    return Outcome(message or "There was nothing new.")


_ingesting, _retrying = reports("ingest")(_read), reports("retry")(_read)


@Action
def ingest(db: Database, collection: str = "default") -> Outcome:
    return _ingesting.start_with_files(
        db, f"Reading files into {collection}", collection=collection
    )


@Action
def retry(db: Database, document_id: int | None = None, password: str | None = None) -> Outcome:
    return _retrying.start(db, "Trying again", documents=document_id, password=password)


@Action
def delete_document(db: Database, document_id: int) -> Outcome:
    name = db.describe_document(document_id)["name"]
    db.delete(document_id)
    return Outcome(f"Removed {name}.", go="/documents")


def document_removal(document: Row) -> Content:
    loss = f"{document['name']} goes, with its stored original and all corrections."
    return removal(
        "document", delete_document.at(document_id=document["document_id"]), loss, is_for_good=True
    )


def add_files(collection: str | None = None) -> Content:
    return button("Add files", "upload", look="primary", upload=ingest.at(collection=collection))


def new_collection() -> list[Content]:
    """A button and its dialog. A collection exists once it has a document."""
    name = text_input("collection", label="Name", required=True)
    asking = upload_dialog(
        "collection", "New collection", ingest.at(), "Choose its first files", name
    )
    return [button("New collection", "add", opens="collection"), asking]


def retry_controls(document: Row) -> list[Content]:
    """A button and, where the cause is a password, the dialog that asks for it."""
    action, name = retry.at(document_id=document["document_id"]), f"retry-{document['document_id']}"
    if not document["needs_password"]:
        return [button("Retry", "retry", action=action)]
    field = text_input("password", label="Password", required=True, inputProps={"type": "password"})
    asking = form_dialog(name, f"Open {document['name']}", action, "Retry", field)
    return [button("Retry", "retry", opens=name), asking]
