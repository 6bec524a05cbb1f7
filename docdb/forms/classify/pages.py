"""What the children of `classify` do."""

from dataclasses import replace
from functools import lru_cache

from docdb.children import heartbeat
from docdb.db.connection import shared_connection
from docdb.forms.classify.files import PageRange
from docdb.forms.classify.methods import trained
from docdb.forms.identify.identification import Identification
from docdb.forms.matching.decoding import page_of, sheet_of
from docdb.forms.templates.catalogue import current_catalogue
from docdb.reading.files import open_file

_trained = lru_cache(maxsize=1)(trained)


def identify_pages(call: PageRange) -> tuple[int, list[Identification]]:
    """The file's page count, and the answers without their evidence."""
    catalogue, found = current_catalogue(shared_connection(call.address)), []
    identify = _trained(call.method, catalogue)
    with open_file(call.file, call.password) as pages:
        for number in call.numbers[: max(1, len(pages) - call.numbers.start + 1)]:
            each = identify(sheet_of(page_of(pages, number)))
            found.append(replace(each, alignments={}, regions={}, probes=None, doubts=()))
            heartbeat()
        return len(pages), found
