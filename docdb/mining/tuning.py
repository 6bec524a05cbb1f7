"""Constants that decide how fast mining is, and not what a complete run finds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    # Objects a chunk, about 3,000 pages: a chunk's bit strings then stay in the processor's cache.
    chunk_objects: int = 60_000
    # Documents whose neighbouring blocks one statement reads: about 8 MB, for papers.
    documents_a_read: int = 1000
    # Connections that count. Python cannot make candidates for more.
    connections: int = 4
    # Candidates a batch: a statement's cost is then small, and the budget is checked often.
    batch_candidates: int = 20_000
    # Bits of padding that cost as much as counting a candidate in one more segment.
    padding_bits: int = 8_000
    # Embeddings packed in one step, which needs about 1 kB for each.
    packing_step: int = 50_000
    # Bytes of bit strings sent in one COPY, while the next are packed.
    copy_bytes: int = 4_000_000
    # Memory for one sort or hash of the facts. PostgreSQL's default, 4MB, spills from 500 pages.
    work_mem: str = "64MB"
    # The share of the time still left that each phase may take. Storing takes what remains.
    searching_share: float = 0.6
    deriving_share: float = 0.35
    measuring_share: float = 0.6


TUNING = Tuning()
