"""The dashboard behind a real nginx with TLS, configured as its page in the manual says."""

import io
import re
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from docdb.dashboard.server import Server
from tests.dashboard.office import FILING, answer, serving

MANUAL = Path(__file__).parents[2] / "docs" / "dashboard.md"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
CERTIFICATE = (
    "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -out c.pem -keyout c.key"
)


@pytest.fixture
def proxied(db, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    subprocess.run(CERTIFICATE.split(), cwd=tmp_path, check=True, capture_output=True)
    with serving(Server(db, port=0, public_url=f"https://localhost:{port}")) as server:
        [site] = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
        site = site.replace("/etc/ssl/docs.example.org", f"{tmp_path}/c")
        site = site.replace("443", f"127.0.0.1:{port}").replace(":8050;", f":{server.site.port};")
        paths = "".join(f"{kind}_temp_path {tmp_path};" for kind in TEMPORARY)
        main = f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        (tmp_path / "nginx.conf").write_text(f"{main} http {{ {paths} {site} }}")
        line = ["/usr/sbin/nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"]
        with subprocess.Popen(line) as nginx:
            try:
                while nginx.poll() is None and not is_listening(port):
                    time.sleep(0.05)
                yield server
            finally:
                nginx.terminate()


def is_listening(port):
    with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def test_people_come_in_upload_decide_and_download(db, proxied, tab):
    tab.start(proxied)
    tab.load(f"/review?token={proxied.tokens['edit']}")
    assert [each["secure"] for each in tab.page.context.cookies() if each["httpOnly"]] == [True]
    tab.press("x")
    assert answer(db, "yearless.png")["source"] == "person"
    Image.new("L", (300, 300), "white").save(scan := io.BytesIO(), "TIFF")  # no small body
    tab.drop({"blank.tif": scan.getvalue()})
    tab.says("Read 1 document.")
    tab.visit(f"/documents/{answer(db, 'filing.pdf')['document_id']}")
    expect(tab[".sheet > img"]).not_to_have_js_property("naturalWidth", 0)
    assert tab.download("Original") == FILING.pdf and tab.faults == []
    tab.page.goto("about:blank")
