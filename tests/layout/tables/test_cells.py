"""Rows, columns, spans and headers, in tables as people set them."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docdb.box import Box
from docdb.layout.tables.cells import table_in
from docdb.layout.tables.rules import Rules
from docdb.reading.words import Words
from docdb.sample.scanning import Scanner
from docdb.sample.tables.contents import statistics
from docdb.sample.tables.drawing import RULINGS, SetTable, Style
from tests.layout.pages import pdf_of, png_of
from tests.layout.tables.sheets import XS, found, level, put, rows_of, spans_of, tables_in

PORTS = ["Port|Ships|Tonnes|Share", "Oslo|12|1,200|4.5", "Bergen||340|1.2", "Bodo|3|25|0.1"]


def drawn(contents, style):
    return pdf_of(lambda canvas: SetTable(contents, style, 470).draw(canvas, 70, 720))


def texts_of(cells):
    return {(cell.row, cell.column): cell.text for cell in cells if cell.text}


@pytest.mark.parametrize("ruling", RULINGS)
@pytest.mark.parametrize("seed", range(3))
def test_every_ruling_gives_the_same_cells(ruling, seed):
    contents = statistics(Random(seed), columns=4 + seed, rows=8)
    (table,) = tables_in(drawn(contents, Style(ruling, padding=(0.9, 0.3))))
    assert texts_of(table.cells) == texts_of(contents.cells)
    assert table.header_rows == contents.header_rows


@pytest.mark.parametrize("ruling", ["grid", "book"])
def test_a_scan_gives_the_cells_of_its_original(ruling):
    contents = statistics(Random(7), columns=4, rows=6)
    pdf = drawn(contents, Style(ruling, size=11, padding=(0.9, 0.4)))
    (table,) = tables_in(png_of(Scanner(dpi=200, skew=0.8).scan(pdf)[0]))
    true, read = texts_of(contents.cells), texts_of(table.cells)
    assert read.keys() == true.keys()
    assert sum(read[place] == text for place, text in true.items()) >= 0.9 * len(true)


def test_missing_rules_of_a_grid_are_spans():
    def draw(canvas):
        put(canvas, ["Coast|Port|Ships|Tonnes"], top=686)
        canvas.drawCentredString(380, 700, "Traffic")
        put(canvas, ["|Oslo|12|1,200", "|Moss|7|340", "West|Bergen|3|25"], top=672)
        canvas.drawString(76, 665, "East")
        level(canvas, 710, 682, 654, 640)
        level(canvas, 696, left=300)
        level(canvas, 668, left=220)
        canvas.lines([(x, 640, x, 696 if x == 380 else 710) for x in XS])

    (table,) = tables_in(pdf_of(draw))
    assert rows_of(table)[:3] == ["Coast|Port|Traffic|", "||Ships|Tonnes", "East|Oslo|12|1,200"]
    assert spans_of(table) == {"Coast": (2, 1), "Port": (2, 1), "Traffic": (1, 2), "East": (2, 1)}
    assert table.header_rows == 2
    assert table.column_names() == ["Coast", "Port", "Traffic / Ships", "Traffic / Tonnes"]


def test_headers_of_three_levels_span_what_their_rules_cover():
    xs = (72, 160, 240, 320, 400, 480)

    def draw(canvas):
        put(canvas, ["Port|In|Out|In|Out", "Oslo|12|14|3|2", "Moss|7|6|1|0"], top=672, xs=xs)
        for x, y, text in ((325, 700, "Ships"), (245, 686, "Laden"), (405, 686, "Empty")):
            canvas.drawCentredString(x, y, text)
        level(canvas, 711, 668, 640, right=480)
        for y, left, right in ((696, 170, 480), (682, 170, 320), (682, 330, 480)):
            level(canvas, y, left=left, right=right)

    (table,) = tables_in(pdf_of(draw))
    assert spans_of(table) == {"Port": (3, 1), "Ships": (1, 4), "Laden": (1, 2), "Empty": (1, 2)}


def test_labels_that_wrap_are_one_cell_and_sections_are_rows():
    lines = [
        "Item|2019|2020|2021",
        "Income:",
        "Dues paid by vessels that call at",
        "the stone quay|12|14|15",
        "Rents of sheds and cranes on the|7|8|9",
        "northern pier",
        "Costs:",
        "Dredging|3|2|4",
    ]

    def draw(canvas):
        put(canvas, lines)
        level(canvas, 711, 696, 597)

    assert found(draw) == [
        [
            lines[0],
            "Income:|||",
            "Dues paid by vessels that call at the stone quay|12|14|15",
            "Rents of sheds and cranes on the northern pier|7|8|9",
            "Costs:|||",
            lines[-1],
        ]
    ]


def test_a_second_line_of_numbers_is_a_row_unless_a_grid_holds_it():
    lines = [PORTS[0], *["Oslo|12|1,200|4.5", "|(3%)|(40%)|(2%)"] * 3]

    def draw(canvas, xs):
        put(canvas, lines, step=12)
        level(canvas, 710, 697, 673, 649, 625)
        canvas.lines([(x, 710, x, 625) for x in xs])

    assert (
        found(lambda canvas: draw(canvas, XS))[0][1:] == ["Oslo|12 (3%)|1,200 (40%)|4.5 (2%)"] * 3
    )
    assert found(lambda canvas: draw(canvas, [])) == [lines]


def test_labels_that_end_on_the_line_of_their_numbers_are_whole():
    label = ["Share of all the vessels that", "entered the river during the", "summer season"]

    def draw(canvas):
        put(canvas, [PORTS[0], *[*label[:2], f"{label[2]}|12|14|15"] * 2])
        level(canvas, 711, 696, 611)

    assert found(draw) == [[PORTS[0], *[f"{' '.join(label)}|12|14|15"] * 2]]


def test_accounts_keep_their_currency_signs_and_need_no_frame():
    def draw(canvas):
        put(canvas, ["|2020|2021", "Cash|1,200|980", "Debts|(340)|(25)", "Net|860|955"])
        for x in (236, 316):
            level(canvas, 697, 669, 655, 653, left=x, right=x + 60)
        for y in (686, 658):
            canvas.drawString(236, y, "$")
            canvas.drawString(316, y, "$")

    assert found(draw) == [
        ["|2020|2021", "Cash|$ 1,200|$ 980", "Debts|(340)|(25)", "Net|$ 860|$ 955"]
    ]


def test_a_typewritten_table_loses_its_dashes_and_leaders():
    lines = [
        "-----------------------------------------",
        "Port of call         Ships   Tonnes Share",
        "-----------------------------------------",
        "Oslo................    12    1,200  14.5",
        "Mo i Rana . . . . .      7   11,340  81.2",
        "Bodo................     3       25   0.1",
        "-----------------------------------------",
    ]
    assert found(lambda canvas: put(canvas, lines, step=12, font="Courier")) == [
        [
            "Port of call|Ships|Tonnes|Share",
            "Oslo|12|1,200|14.5",
            "Mo i Rana|7|11,340|81.2",
            "Bodo|3|25|0.1",
        ]
    ]


def test_intervals_under_their_own_header_are_a_column():
    rows = [
        "Port|%|(95% CI)",
        "Oslo|12.5|(10.1-14.2)",
        "Moss|7.0|(5.5-9.9)",
        "Bodo|33.1|(30.0-36.4)",
    ]

    def draw(canvas):
        put(canvas, rows, xs=(72, 150, 200, 257))
        level(canvas, 711, 696, 654, right=257)

    assert found(draw) == [rows]


def test_lists_and_paragraphs_in_a_ruled_cell_stay_in_it():
    def draw(canvas):
        canvas.setFont("Helvetica", 10)
        canvas.grid([72, 170, 460], [714, 696, 640, 596])
        left = {702: "Duty", 684: "Harbour", 672: "Master", 628: "Pilot"}
        right = {702: "Tasks", 684: "Keeps the record.", 628: "Boards at sea.", 604: "Signs off."}
        for x, texts in ((76, left), (174, right)):
            for y, text in texts.items():
                canvas.drawString(x, y, text)
        for y, text in ((672, "Collects dues"), (660, "Assigns berths"), (648, "Reports")):
            canvas.drawString(174, y, "\u2022")
            canvas.drawString(192, y, text)

    tasks = "Keeps the record. \u2022 Collects dues \u2022 Assigns berths \u2022 Reports"
    assert found(draw) == [
        ["Duty|Tasks", f"Harbour Master|{tasks}", "Pilot|Boards at sea. Signs off."]
    ]


def test_headers_may_stand_on_their_side():
    def draw(canvas):
        canvas.grid(list(XS), [770, 696, 682, 668, 654])
        put(canvas, ["Port", *PORTS[1:]])
        canvas.rotate(90)
        for x, text in ((265, "Ships"), (345, "Tonnes landed"), (425, "Share")):
            canvas.drawString(700, -x, text)

    assert found(draw) == [["Port|Ships|Tonnes landed|Share", *PORTS[1:]]]


def test_stems_of_letters_between_heavy_rules_part_no_columns():
    rows = [f"Closure Permanent Hall {row}|{17 * row}|{row}|0" for row in range(30)]

    def draw(canvas):
        canvas.setLineWidth(2)
        canvas.grid(list(XS), [710.5 - 13.2 * row for row in range(31)])
        put(canvas, rows, step=13.2, size=10.4)

    assert found(draw) == [rows]


def test_a_first_row_of_numbers_is_no_header():
    def draw(canvas):
        canvas.grid(list(XS), [710, 696, 682, 668])
        put(canvas, PORTS[1:])

    (table,) = tables_in(pdf_of(draw))
    assert (table.header_rows, table.row_count) == (0, 3)


places = st.tuples(st.integers(0, 30), st.integers(0, 20), st.integers(1, 12))


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(
        st.tuples(st.sampled_from(["12", "3.5", "Oslo", "and", "1999"]), places),
        min_size=1,
        max_size=30,
    ),
    st.lists(st.tuples(st.booleans(), places), max_size=12),
)
def test_cells_tile_the_grid_and_hold_each_word_once(placed, strokes):
    numbers = [
        (9 * x, 7 * y, 9 * x + 5 * w, 7 * y + 9, 7 * y + 7, 10, 0) for _, (x, y, w) in placed
    ]
    texts = [text for text, _ in placed]
    rules = Rules.of(
        Box(9 * x, 7 * y, 9 * x + 25 * w * is_level, 7 * y + 25 * w * (not is_level))
        for is_level, (x, y, w) in strokes
    )
    table = table_in(Box(0, 0, 340, 160), Words.of(texts, numbers), rules)
    covered = [
        (row, column)
        for cell in table.cells
        for row in range(cell.row, cell.row + cell.row_span)
        for column in range(cell.column, cell.column + cell.column_span)
    ]
    grid = [(row, column) for row in range(table.row_count) for column in range(table.column_count)]
    assert sorted(covered) == grid
    assert sorted(word for cell in table.cells for word in cell.text.split()) == sorted(texts)
    assert all(cell.box.width >= 0 and cell.box.height >= 0 for cell in table.cells)


def test_heads_span_their_columns_beside_a_corner_that_is_set_between_their_lines():
    xs = (72, 150, 220, 290, 360, 430, 500, 570)

    def draw(canvas):
        heads = "(years)" + "|No.|Rate|(95% CI)" * 2
        body = [
            f"{age}-{age + 9}" + f"|{age}1|1{age}.5|(1{age}.1-1{age}.9)" * 2 for age in (45, 55)
        ]
        put(canvas, [heads], top=672, xs=xs, size=8)
        put(canvas, [*body, "Total" + "|902|15.0|(14.1-15.9)" * 2], top=656, xs=xs, size=8)
        for text, x, y in (("Deaths", 382, 700), ("Women", 277, 686), ("Men", 487, 686)):
            canvas.drawCentredString(x, y, text)
        canvas.drawString(76, 690.5, "Age")
        canvas.drawString(76, 681.5, "group")
        level(canvas, 710, 667, 622, right=570)
        level(canvas, 697, 683, left=150, right=570)

    (table,) = tables_in(pdf_of(draw))
    names = [
        f"Deaths / {sex} / {head}"
        for sex in ("Women", "Men")
        for head in ("No.", "Rate", "(95% CI)")
    ]
    assert table.column_names() == ["Age group (years)", *names]


def test_a_remark_under_an_items_cells_does_not_make_them_one():
    items = ["Oslo|12|1,200|4.5", "Moss|7|340|1.2", "Bodo|3|25|0.1", "Alta|9|75|0.3"]
    remark = "(as counted by the harbour office in the second quarter of the year)"

    def draw(canvas):
        put(canvas, [PORTS[0]])
        put(canvas, items, top=686, step=28)
        put(canvas, [remark] * 4, top=674, step=28, size=11)
        level(canvas, 711, *range(697, 584, -28))

    assert found(draw) == [[PORTS[0], *(row for item in items for row in (item, f"{remark}|||"))]]


def test_white_strokes_cut_a_pale_shading_into_cells():
    def draw(canvas):
        canvas.setFillColorRGB(1, 0.97, 0.88)
        canvas.rect(72, 590, 308, 125, stroke=0, fill=1)
        canvas.setStrokeGray(1)
        canvas.setLineWidth(3)
        level(canvas, 715, 692, 641, 590, right=380)
        for x in (72, 220, 380):
            canvas.line(x, 590, x, 715)
        canvas.setFillGray(0)
        put(canvas, ["Kind|Causes"], xs=(76, 220, 300))
        put(canvas, ["|Storm", "Delay|Fog", "|Strike"], top=678, xs=(76, 220, 300))
        put(canvas, ["|Fire", "Loss|Theft", "|Rot"], top=627, xs=(76, 220, 300))

    assert found(draw) == [["Kind|Causes", "Delay|Storm Fog Strike", "Loss|Fire Theft Rot"]]
