"""Generated pages, and templates learnt from them without starting a process."""

import hashlib
from functools import cache

import cv2
import numpy as np

from docdb.forms.classify.methods import trained
from docdb.forms.learning.examples import Example, ExamplePage
from docdb.forms.learning.teaching import learn
from docdb.forms.matching.sheet import Sheet
from docdb.forms.templates.catalogue import Catalogue
from docdb.reading.pose import Pose
from docdb.sample.forms import Form
from docdb.sample.scanning import Scanner

PERMIT = Form(1, page_count=2)
NEXT_PERMIT = PERMIT.twin(2025)
CLAIM = Form(2)
STRANGER = Form(3)
SHOP = 4


@cache
def scans(pdf, seed=0):
    """Its pages, a little askew."""
    return Scanner(skew=seed % 5 * 0.6 - 1.2, shift=(0.004 * (seed % 3), 0), seed=seed).scan(pdf)


def filled(form, seed):
    return scans(form.fill(seed).pdf, seed)


def example(pages):
    digest = hashlib.sha256(b"".join(page.tobytes() for page in pages)).hexdigest()
    numbered = [ExamplePage(number, page, Pose()) for number, page in enumerate(pages, 1)]
    return Example("example.tif", digest, numbered, is_chosen=False)


def teach(conn, name, *examples):
    learn(conn, name, [example(pages) for pages in examples])


def answer(conn, page):
    """The status, the candidate's name and page, and the whole identification."""
    catalogue = Catalogue(conn)
    found = trained("auto", catalogue)(Sheet(page))
    name = catalogue.names.get(found.candidate)
    return found.status, name and name.template, name and name.page_number, found


def saved(pages, path):
    return Scanner().save(pages, path)


BAKERY = ["ALDER BAKERY LTD", "14 Harbour Road, Corwin", "Reg 4471-902 Tel 555 0188"]
GARAGE = ["KOWAL MOTOR WORKS", "Unit 9 Glenrock Estate", "VAT 88120 Phone 731 2260"]
TILL = [
    *("Tax invoice, cash sale", "Item  Quantity  Amount", "Subtotal before tax", "Discount given"),
    *(
        "Rounding adjustment",
        "Total including tax",
        "Cash tendered, change",
        "Summary of tax codes",
    ),
    *("Goods sold are not", "returnable. Thank you", "and please come again", "Served at counter"),
]


def printed(lines, width, pitches, scale):
    page = np.full((sum(pitches) + 120, width), 255, np.uint8)
    for line, y in zip(lines, 50 + np.cumsum(pitches), strict=True):
        cv2.putText(page, line, (40, int(y)), cv2.FONT_HERSHEY_SIMPLEX, scale, 0, 1, cv2.LINE_AA)
    return page


def receipt(heading, number, pitches=(44,) * 16):
    return printed([*heading, f"No. {number * 7919}", *TILL], 520, pitches, 1.1)
