import cv2
import pytest

from docdb.sample.forms_invoices import invoice
from tests.forms.scenes import CLAIM, NEXT_PERMIT, PERMIT, SHOP, filled, scans, teach


@pytest.fixture(scope="session")
def office(make_database):
    """Two editions of a two-page form, a form learnt from its blank, and a shop. To read only."""
    cv2.setNumThreads(1)
    db = make_database()
    teach(db.connection, "permit", filled(PERMIT, 1), filled(PERMIT, 2))
    teach(db.connection, "next permit", filled(NEXT_PERMIT, 3), filled(NEXT_PERMIT, 4))
    teach(db.connection, "claim", scans(CLAIM.blank()))
    teach(db.connection, "shop", *(scans(invoice(SHOP, seed, till=True).pdf) for seed in (1, 2)))
    return db
