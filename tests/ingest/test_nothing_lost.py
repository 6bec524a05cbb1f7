"""Real commands, interrupted for real. The next run must end with the rows of a clean one."""

import json
import os
import signal
import subprocess
import time
from contextlib import suppress

import pytest

import docdb
from docdb.db.queries import scalar
from docdb.jobs import pending
from docdb.sample.forms import Form
from tests.files import pdf_bytes, write
from tests.processes import children_of, is_alive, run, start, wait_until

ROWS = """
    SELECT name, d.status, page_number, c.status, reading_order, label, text, x0, y0
    FROM documents AS d
    LEFT JOIN blocks USING (document_id)
    LEFT JOIN classifications AS c USING (document_id, page_number)
    ORDER BY name, page_number, reading_order
"""


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    for number in range(4):
        write(folder / f"{number}.pdf", pdf_bytes(f"Report {number}", pages=70))
    return folder


@pytest.fixture(scope="module")
def clean(make_database, files):
    with make_database() as db:
        assert db.ingest(files).pages == 280
        return db.sql(ROWS)


@pytest.fixture
def own_server(tmp_path):
    with docdb.connect(home=tmp_path / "home") as db:
        db.status()
        yield db
        db.stop()


def backlog(conn):
    return sum(jobs for jobs, _ in pending.backlog(conn).values())


def midway(db):
    """Wait until some pages are stored and others are not."""
    wait_until(lambda: scalar(db.connection, "SELECT count(*) FROM docdb_store.pages"))
    assert backlog(db.connection) > 0


def assert_nothing_is_partly_visible(db):
    assert not db.sql(
        "SELECT FROM documents JOIN pages USING (document_id)"
        " GROUP BY document_id, page_count HAVING count(*) <> page_count"
    )


@pytest.mark.parametrize(("how", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_after_the_command_is_ended(db, files, clean, how, status):
    command = start("--url", db.url(), "ingest", files)
    midway(db)
    children = children_of(command.pid)
    command.send_signal(how)
    assert "Traceback" not in command.communicate()[1]
    assert command.returncode == status
    wait_until(lambda: not any(map(is_alive, children)))
    assert_nothing_is_partly_visible(db)
    db.ingest(files)
    assert db.sql(ROWS) == clean


def test_a_killed_child_costs_nothing(db, files, clean):
    command = start("--url", db.url(), "ingest", files)
    midway(db)
    for child in children_of(command.pid):
        os.kill(child, signal.SIGKILL)
    command.communicate()
    assert command.returncode == 0
    assert db.sql(ROWS) == clean


def test_a_hang_fails_one_file_and_a_retry_mends_it(db, files, clean):
    limit = {**os.environ, "DOCDB_MAX_PAGE_SECONDS": "6"}
    command = start("--url", db.url(), "ingest", files, "--workers=1", env=limit)
    midway(db)
    [child] = children_of(command.pid)
    has_job = "SELECT true FROM pg_locks WHERE relation = 'docdb_store.documents'::regclass"
    while True:  # until it is stopped within a job
        os.kill(child, signal.SIGSTOP)
        time.sleep(0.2)
        if scalar(db.connection, has_job):
            break
        os.kill(child, signal.SIGCONT)
        time.sleep(0.02)
    assert "longer than the limit of 6 s" in command.communicate()[1]
    assert command.returncode == 1
    assert {row["status"]: row["documents"] for row in db.status()} == {"done": 3, "failed": 1}
    assert_nothing_is_partly_visible(db)
    db.retry()
    assert db.sql(ROWS) == clean


def test_after_postgresql_is_killed(own_server, tmp_path, files, clean):
    home = tmp_path / "home"
    command = start("--home", home, "ingest", files)
    midway(own_server)
    own_server.close()
    postmaster = int((home / "postgresql" / "postmaster.pid").read_text().split()[0])
    for pid in [*children_of(postmaster), postmaster][::-1]:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    assert "Traceback" not in command.communicate()[1]
    assert command.returncode == 3
    assert run("--home", home, "ingest", files).returncode == 0
    assert own_server.sql(ROWS) == clean


def test_after_the_disk_was_full(tmp_path, files, clean):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", disk]).returncode:
        pytest.skip("mounting a small disk needs root")
    db = docdb.connect(home=disk / "home")
    try:
        db.status()
        space = os.statvfs(disk)
        (disk / "filler").write_bytes(bytes(space.f_bavail * space.f_frsize - 300_000))
        full = run("--home", disk / "home", "ingest", files)
        assert full.returncode == 3
        assert "Traceback" not in full.stderr
        (disk / "filler").unlink()
        assert run("--home", disk / "home", "ingest", files).returncode == 0
        assert db.another().sql(ROWS) == clean
    finally:
        db.stop()
        subprocess.run(["umount", "--lazy", disk], check=True)


def test_two_runs_at_once_share_the_work(db, files, clean):
    commands = [
        start("--url", db.url(), "ingest", files, "--workers=1", "--log=json") for _ in "ab"
    ]
    pages = [json.loads(command.communicate()[1])["pages"] for command in commands]
    assert sum(pages) == 280
    assert db.sql(ROWS) == clean


def test_workers_over_tcp_need_no_files_and_take_over_a_lost_workers_jobs(own_server, files, clean):
    url = own_server.url(tcp=True, write=True)
    filler = start("--url", url, "ingest", files, "--workers=1")
    midway(own_server)
    filler.kill()
    filler.communicate()
    lost = start("--url", url, "worker", "--workers=1")
    before = backlog(own_server.connection)
    wait_until(lambda: backlog(own_server.connection) < before)
    survivor = start("--url", url, "worker", "--until-empty", "--workers=1")
    lost.kill()
    lost.communicate()
    survivor.communicate()
    assert survivor.returncode == 0
    assert own_server.sql(ROWS) == clean


def test_templates_can_change_while_an_ingest_runs(db, inbox, tmp_path):
    kept, removed = Form(1), Form(2)
    for seed in range(24):
        write(inbox / f"{seed:02}.pdf", (kept, removed)[seed % 2].fill(seed).pdf)
    blanks = [write(tmp_path / f"{form.seed}.pdf", form.blank()) for form in (kept, removed)]
    db.add_template("removed", blanks[1])
    command = start("--url", db.url(), "ingest", inbox, "--workers=1")
    midway(db)
    db.remove_template("removed")
    db.add_template("kept", blanks[0])
    assert (command.communicate()[1].count("\n"), command.returncode) == (1, 0)
    found = db.sql("SELECT template FROM documents ORDER BY name")
    assert [row["template"] for row in found] == ["kept", None] * 12


def test_watch_takes_new_drops(db, inbox):
    watcher = start("--url", db.url(), "ingest", inbox, "--watch")
    try:
        for count in (1, 2):
            write(inbox / f"{count}.pdf", pdf_bytes(f"Drop {count}"), age=0)
            wait_until(lambda count=count: len(db.sql("SELECT FROM pages")) == count)
    finally:
        watcher.kill()
        watcher.communicate()
