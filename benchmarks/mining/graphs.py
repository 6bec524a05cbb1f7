"""Frequent subgraphs as a case of mining: graphs are documents, and vertices are blocks."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import permutations
from pathlib import Path

from benchmarks.mining.peers import literals_of
from docdb.api import Database
from docdb.db.queries import scalar

MOST_VERTICES = 5


@dataclass
class Graph:
    count: int = 0  # for a listed pattern: the graphs that hold it
    vertices: dict[str, str] = field(default_factory=dict)
    edges: list[tuple[str, str, str]] = field(default_factory=list)  # two ends and a label

    def name(self) -> tuple:
        """The same for isomorphic graphs."""
        return min(
            (
                tuple(self.vertices[each] for each in order),
                tuple(sorted((*sorted(map(order.index, ends)), x) for *ends, x in self.edges)),
            )
            for order in permutations(self.vertices)
        )


def read_graphs(path: Path) -> list[Graph]:
    graphs: list[Graph] = []
    for line in path.read_text().splitlines():
        match line.split():
            case ["t", "#", _, *listed]:
                graphs.append(Graph(int(listed[-1]) if listed else 0))
            case ["v", vertex, label]:
                graphs[-1].vertices[vertex] = f"atom_{label}"
            case ["e", one, other, label]:
                graphs[-1].edges.append((one, other, f"bond_{label}"))
    return [each for each in graphs if each.vertices]


def load_graphs(db: Database, graphs: list[Graph]) -> None:
    """Replaces the labels, and makes each kind of edge a user's view."""
    conn = db.connection
    labels = sorted({label for graph in graphs for label in graph.vertices.values()})
    with conn.transaction():
        conn.execute("DELETE FROM docdb_store.labels")
        conn.execute("INSERT INTO docdb_store.labels VALUES ('atom', NULL, 1)")
        conn.execute(
            "INSERT INTO docdb_store.labels SELECT unnest(%s::text[]), 'atom', 2", [labels]
        )
        conn.execute("CREATE TABLE docdb_user.bonds (one bigint, other bigint, kind text)")
        for graph in graphs:
            _add_graph(db, graph)
        for kind in {edge[2] for graph in graphs for edge in graph.edges}:
            conn.execute(f"""
                CREATE VIEW docdb_user.{kind} (block_id, other_block_id) AS
                SELECT one, other FROM docdb_user.bonds WHERE kind = '{kind}'
                UNION SELECT other, one FROM docdb_user.bonds WHERE kind = '{kind}'""")


def mine_subgraphs(db: Database, least: int) -> dict[tuple, int]:
    """The counts of the connected subgraphs of two vertices or more."""
    run_id = db.mine(
        targets="document",
        modalities=["structure", "user"],
        forbidden=["contains", "at_page", "next_page"],
        limits={"part_of": 1},  # one vertex hangs on the document, and the others on that
        min_support=0,
        min_count=least,
        max_objects=MOST_VERTICES + 1,
        max_literals=MOST_VERTICES + 1 + MOST_VERTICES * (MOST_VERTICES - 1) // 2,
    )[0]["run_id"]
    found = Counter[tuple[tuple, int]]()
    for pattern, count in db.connection.execute(
        "SELECT pattern, support_count FROM patterns WHERE run_id = %s AND level = 2", [run_id]
    ):
        literals = literals_of(pattern)[1:]
        vertices = {subject: value for name, subject, value in literals if name == "is_a"}
        edges = [(one, other, name) for name, one, other in literals if name.startswith("bond")]
        if edges:
            found[Graph(count, vertices, edges).name(), count] += 1
    # A subgraph is found once for each vertex by which it can hang, always with the same count.
    counts = dict(found.keys())
    assert len(counts) == len(found)
    return counts


def _add_graph(db: Database, graph: Graph) -> None:
    block_ids = scalar(
        db.connection,
        """WITH document AS (
            INSERT INTO docdb_store.documents (name, page_count, status)
            VALUES ('graph', 1, 'done') RETURNING document_id
        ), page AS (
            INSERT INTO docdb_store.pages (document_id, page_number, width, height)
            SELECT document_id, 1, 1, 1 FROM document RETURNING page_id, document_id
        ), block AS (
            INSERT INTO docdb_store.blocks (page_id, document_id, page_number, reading_order,
                x0, y0, x1, y1, block_type, label)
            SELECT page_id, document_id, 1, place, 0, 0, 1, 1, 'graphic', label
            FROM page, unnest(%s::text[]) WITH ORDINALITY AS vertex (label, place)
            RETURNING block_id, reading_order)
        SELECT array_agg(block_id ORDER BY reading_order) FROM block""",
        [list(graph.vertices.values())],
    )
    block_of = dict(zip(graph.vertices, block_ids, strict=True))
    db.connection.cursor().executemany(
        "INSERT INTO docdb_user.bonds VALUES (%s, %s, %s)",
        [(block_of[one], block_of[other], kind) for one, other, kind in graph.edges],
    )
