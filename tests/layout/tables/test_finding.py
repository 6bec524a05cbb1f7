"""Where tables are, where they end, and what only looks like one."""

import pytest

from benchmarks.tables.scoring import Place, averaged, score
from docdb.sample.tables.reports import make_report
from tests.layout.pages import PROSE, pdf_of, write
from tests.layout.tables.sheets import XS, blocks_in, found, level, put, tables_in

PORTS = ["Port|Ships|Tonnes|Share", "Oslo|12|1,200|4.5", "Bergen|7|340|1.2", "Bodo|3|25|0.1"]


def grid(canvas, top=700, xs=XS):
    put(canvas, PORTS, top, xs)
    canvas.grid(list(xs), [top + 10 - 14 * row for row in range(5)])


def test_generated_reports_are_read_nearly_whole():
    reports = [report for report in map(make_report, range(1000, 1030)) if report.tables]
    scores = [
        score(
            [
                [Place(*cell[:4], cell.text) for cell in table.cells]
                for table in tables_in(each.pdf)
            ],
            [table.cells for table in each.tables],
        )
        for each in reports
    ]
    assert averaged(scores).f1 > 0.96


def test_the_score_counts_neighbours_past_empty_cells_without_case():
    truth = [Place(0, 0, 1, 2, "All ships"), Place(1, 0, 1, 1, "1"), Place(1, 1, 1, 1, "2")]
    spaced = [Place(0, 0, 1, 3, "ALL-ships"), Place(1, 0, 1, 1, "1"), Place(1, 2, 1, 1, "2")]
    unspanned = [truth[0]._replace(column_span=1), *truth[1:]]
    assert score([[*spaced, Place(1, 1, 1, 1, "-")]], [truth]) == (1, 1)
    assert score([unspanned], [truth]) == (1, 2 / 3)


@pytest.mark.parametrize("lead", ["Table 1.", "Exhibit 1.", "Figure 1."])
def test_a_grid_is_a_table_whatever_its_caption_calls_it(lead):
    def draw(canvas):
        write(canvas, [f"{lead} Traffic by port"], y=720)
        grid(canvas)

    caption, table = blocks_in(pdf_of(draw))
    assert caption.measures.is_caption
    assert table.measures.is_table and table.measures.has_caption and table.table.row_count == 4


def test_a_caption_and_notes_in_its_frame_are_no_cells():
    def draw(canvas):
        write(canvas, ["Exhibit 4", "Traffic by port, in the season"], x=76, y=730)
        write(canvas, ["Source: the county archive.", *PROSE[:2]], x=76, y=640)
        canvas.rect(72, 604, 388, 140)
        grid(canvas)

    assert found(draw) == [PORTS]


def test_tables_side_by_side_and_close_under_each_other_stay_apart():
    left, right = (50, 110, 160, 220, 280), (292, 352, 402, 462, 522)

    def draw(canvas):
        grid(canvas, xs=left)
        grid(canvas, xs=right)
        canvas.drawString(54, 640, "In winter")
        grid(canvas, top=624, xs=left)

    assert found(draw) == [PORTS] * 3


def test_open_tables_end_at_the_text_around_them():
    def draw(canvas):
        write(canvas, y=760)
        put(canvas, PORTS, top=680)
        put(canvas, ["Traffic in winter"], top=610, font="Helvetica-Bold")
        put(canvas, PORTS, top=592)
        canvas.setFont("Times-Roman", 12)
        write(canvas, y=525)

    assert found(draw) == [PORTS] * 2


def test_a_table_in_one_column_leaves_the_other_alone():
    def draw(canvas):
        canvas.setFont("Times-Roman", 9)
        write(canvas, PROSE * 4, x=50, y=740, leading=12)
        write(canvas, PROSE, x=320, y=740, leading=12)
        write(canvas, PROSE, x=320, y=584, leading=12)
        put(canvas, PORTS, top=656, xs=(316, 400, 450, 500, 550), step=12, size=9)

    assert found(draw) == [PORTS]


def test_open_tables_side_by_side_are_parted_by_their_captions():
    def draw(canvas):
        for number, x in ((1, 50), (2, 310)):
            write(canvas, [f"Table {number}. Traffic by port"], x=x, y=720)
            put(canvas, PORTS, xs=[x + step for step in (0, 70, 130, 190, 250)])

    assert found(draw) == [PORTS] * 2


def test_rows_go_on_under_a_header_that_alone_is_ruled():
    def draw(canvas):
        put(canvas, PORTS)
        canvas.grid(list(XS), [710, 696])

    assert found(draw) == [PORTS]


def contents(canvas):
    put(canvas, ["Introduction||1", "The harbour||4", "Dues and rents||9", "Outlook||15"])


def numbered_list(canvas):
    for row, text in enumerate(["Keep a record", "Collect the dues", "Assign berths", "Report"]):
        canvas.drawString(72, 700 - 14 * row, f"{row + 1}.")
        canvas.drawString(120, 700 - 14 * row, text)
    level(canvas, 715, 650)


def form_values(canvas):
    put(canvas, ["Invoice:|2024", "Customer:|17", "Order:|4,410", "Terms:|30"])


def line_chart(canvas):
    canvas.grid(list(XS), list(range(500, 701, 40)))
    canvas.setFont("Helvetica", 9)
    for at, x in enumerate(XS):
        canvas.drawCentredString(x, 487, str(2001 + at))
        canvas.drawString(x + 4, 520 + 37 * at, f"{3 * at + 1}.5")
        canvas.drawString(x + 4, 510 + 11 * at, f"{at}.2")
    for at in range(6):
        canvas.drawRightString(68, 497 + 40 * at, str(5 * at))


def chart_without_rules(canvas):
    put(canvas, ["-8.70|Oslo|1", "-8.75", "-8.80|Bergen|2", "-8.85", "-8.90", "-8.95", "-9|Bodo|3"])


def gallery(canvas):
    for row in range(3):
        put(canvas, ["Quay|Crane|Ferry|Pilot"], top=660 - 50 * row)
        for x in (76, 266, 346, 426):
            canvas.circle(x + 15, 686 - 50 * row, 15, fill=1)
    level(canvas, 706, 552)
    write(canvas, ["Figure 3. What the harbour owns"], y=535)


def flow_chart(canvas):
    for row, texts in enumerate(
        [["Board"], ["Pilots", "Quays", "Dues"], ["Sea", "Cranes", "Cash"]]
    ):
        for column, text in enumerate(texts):
            x, y = 100 + 140 * (column + (row == 0)), 680 - 70 * row
            canvas.rect(x, y, 100, 30)
            canvas.drawCentredString(x + 50, y + 11, text)
            canvas.line(x + 50, y + 30, x + 50, y + 30 + [0, 20, 40][row])
    canvas.lines([(150, 660, 430, 660), (290, 660, 290, 680)])


def ruled_columns(canvas):
    canvas.setFont("Times-Roman", 9)
    for x in (50, 320):
        write(canvas, PROSE * 8, x=x, y=720, leading=12)
    level(canvas, 735, 240, left=50, right=560)
    canvas.line(305, 735, 305, 240)


PICTURES = [line_chart, chart_without_rules, gallery, flow_chart]


@pytest.mark.parametrize("draw", [contents, numbered_list, form_values, ruled_columns, *PICTURES])
def test_what_only_stands_in_columns_is_no_table(draw):
    assert found(draw) == []


def test_the_fractions_of_formulas_in_plain_type_are_no_table():
    rows = ["where|f = gu|dE|p(E)", "and|ak|dq|B(k)", "so|gu|dE|sf", "if|bk|dq|h(q)", "or|u|dv|w"]
    assert found(lambda canvas: put(canvas, rows)) == []


def test_the_boxes_of_a_diagram_are_no_table():
    def draw(canvas):
        canvas.setFont("Helvetica", 8)
        for row, step in enumerate(["Input", "Convolution", "Pooling", "Dropout", "Output"]):
            for x in (80, 220, 360):
                y = 700 - 20 * row
                canvas.roundRect(x, y - 4, 60, 13, 3)
                canvas.drawString(x + 5, y, step)
                canvas.drawString(x + 75, y, str(64 << row))

    assert found(draw) == []
