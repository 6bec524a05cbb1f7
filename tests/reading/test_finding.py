import os
from pathlib import Path

import pytest

from docdb.errors import InputError
from docdb.reading.finding import Search, find_files
from tests.files import pdf_bytes, write


def test_documents_are_found_by_name_or_by_content_and_the_rest_is_counted(tmp_path):
    wanted = ["A.PDF", "deep/er/b.pdf", "scan0001", "wrong.txt"]
    for name in [*wanted, ".hidden.pdf", ".git/x.pdf", "~$lock.pdf", "c.pdf.part"]:
        write(tmp_path / name, pdf_bytes())
    write(tmp_path / "notes.txt", b"words")
    write(tmp_path / "archive.zip", b"PK\x03\x04" + pdf_bytes())
    os.mkfifo(tmp_path / "pipe.pdf")
    search = Search(tmp_path)
    assert [str(Path(path).relative_to(tmp_path)) for path in search] == wanted
    assert search.skipped == 7


def test_a_link_loop_is_reported_and_not_followed(tmp_path, caplog):
    file = write(tmp_path / "in" / "a.pdf", pdf_bytes())
    (tmp_path / "in" / "back").symlink_to(tmp_path)
    assert find_files(tmp_path) == [file]
    assert "back: It links back to a folder above it" in caplog.text


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(InputError, match="nowhere: No such file"):
        find_files([tmp_path / "nowhere"])


def test_a_link_that_leads_nowhere_is_reported(tmp_path):
    (tmp_path / "a.pdf").symlink_to("gone.pdf")
    search = Search(tmp_path)
    assert list(search) == []
    assert "No such file" in search.passed_over[str(tmp_path / "a.pdf")]
