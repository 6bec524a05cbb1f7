import io

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from docdb.reading.files import open_file
from docdb.reading.pdf.fields import widgets
from docdb.sample.forms import Form
from docdb.sample.scanning import Scanner


@settings(max_examples=10)
@given(seed=st.integers(0, 10**6))
def test_a_field_has_ink_exactly_if_it_has_a_value(seed):
    form, scanner = Form(seed, page_count=2), Scanner(dpi=72)
    filing = form.fill(seed, handwriting=0.3, stamps=0)
    assert filing == form.fill(seed, handwriting=0.3, stamps=0)
    added = np.int16(scanner.render(form.blank())) - scanner.render(filing.pdf) > 60
    for field in filing.fields:
        x0, y0, x1, y1 = np.rint(np.multiply(field.box, added.shape[:0:-1] * 2)).astype(int)
        assert added[field.page_number - 1, y0:y1, x0:x1].any() == bool(filing.values[field.name])


def test_twins_differ_in_the_year_on_their_first_page_alone():
    form = Form(1, page_count=2)
    first, second = np.not_equal(
        *(Scanner().render(each.blank()) for each in (form, form.twin(2025)))
    )
    assert 0 < first.mean() < 0.001
    assert not second.any()


def test_a_fillable_blank_has_a_widget_for_each_field():
    with open_file(io.BytesIO(Form(1).blank(fillable=True))) as pages:
        names = {widget.name for widget in widgets(pages[0])}
    assert names == {field.name for field in Form(1).fields if field.kind != "signature"}
