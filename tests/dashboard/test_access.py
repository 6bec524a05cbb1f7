import re
import signal
import socket
import subprocess
import sys
import urllib.request
from http.cookiejar import CookieJar
from pathlib import Path

import pytest
from werkzeug.test import Client

from docdb.dashboard.server import Server
from docdb.dashboard.web.access import Site
from docdb.errors import UsageError
from tests.dashboard.office import client, serving

PICTURE = "/images/pages/1?size=thumbnail"


def routes(dashboard):
    for rule in dashboard.app.url_map.iter_rules():
        for method in rule.methods:
            yield method, re.sub("<.*?>", "1", rule.rule)


def test_every_route_needs_the_token(dashboard):
    stranger, asked = client(dashboard, None), list(routes(dashboard))
    assert {("POST", "/_dash-update-component"), ("GET", "/images/pages/1")} <= set(asked)
    assert {stranger.open(path, method=method).status_code for method, path in asked} == {401}


@pytest.mark.parametrize("token", ["wrong", "é\0", " "])
def test_a_wrong_token_is_no_token(dashboard, token):
    assert client(dashboard, None).get("/", query_string={"token": token}).status_code == 401


def test_the_token_leaves_the_address_for_a_cookie_that_scripts_cannot_read(dashboard):
    answer = client(dashboard, None).get(f"/documents?words=a+b&token={dashboard.tokens['edit']}")
    assert (answer.status_code, answer.location) == (303, "/documents?words=a+b")
    assert {"HttpOnly", "SameSite=Lax"} <= set(answer.headers["Set-Cookie"].split("; "))


@pytest.mark.parametrize("path", ["//other.example/", "/\\other.example/"])
def test_coming_in_leads_to_no_other_site(dashboard, path):
    query = {"token": dashboard.tokens["edit"]}
    answer = client(dashboard, None).get(
        "/", query_string=query, environ_overrides={"PATH_INFO": path}
    )
    assert re.match(r"/[^/\\]", answer.location)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"},
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
    ],
)
def test_other_sites_are_refused_even_with_the_cookie(dashboard, headers):
    cookie = {"Cookie": f"docdb_{dashboard.site.port}={dashboard.tokens['edit']}"}
    visitor = Client(dashboard.guard, use_cookies=False)
    assert visitor.get("/", headers=cookie).status_code == 200
    assert visitor.get(PICTURE, headers=cookie | headers).status_code == 403
    assert visitor.post("/actions/retry", headers=cookie | headers).status_code == 403


def test_a_link_from_another_site_opens(dashboard):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert client(dashboard).get("/documents/1", headers=link).status_code == 200


def test_the_read_only_token_is_refused_every_action(dashboard):
    reader = client(dashboard, "read")
    actions = [
        path for method, path in routes(dashboard) if method == "POST" and "_dash" not in path
    ]
    assert "/actions/delete_document" in actions
    assert {reader.post(path).status_code for path in actions} == {403}
    assert reader.get(PICTURE).status_code == 200


def test_an_action_cannot_be_had_by_a_link(dashboard):
    visitor = client(dashboard)
    visitor.get("/actions/delete_document?document_id=1")
    assert visitor.get("/downloads/original?document_id=1").status_code == 200


def test_tokens_outlive_a_restart_until_they_are_replaced(db):
    with Server(db, port=0) as first, Server(db, port=0) as restarted:
        assert restarted.tokens == first.tokens
        visitor = client(first)
        assert visitor.get("/").status_code == 200
        assert set(db.dashboard_tokens(renew=True).values()).isdisjoint(first.tokens.values())
        assert visitor.get("/").status_code == 401


def test_the_browsers_link_works_once(dashboard):
    address = f"/?token={dashboard.guard.ticket_for(dashboard.tokens['edit'])}"
    assert client(dashboard, None).get(address, follow_redirects=True).status_code == 200
    assert client(dashboard, None).get(address).status_code == 401


def test_behind_a_tls_proxy_its_name_is_served_and_the_cookie_is_secure(db):
    with Server(db, port=0, public_url="https://docs.example.org") as server:
        link = server.link(server.tokens["edit"])
        assert link.startswith("https://docs.example.org/?token=")
        assert "Secure" in Client(server.guard).get(link).headers["Set-Cookie"]


@pytest.mark.parametrize(
    ("host", "header", "is_named"),
    [
        ("127.0.0.1", "localhost:9000", True),
        ("127.0.0.1", "[::1]:8050", True),
        ("127.0.0.1", "192.0.2.7:8050", False),
        ("0.0.0.0", "192.0.2.7:8050", True),
        ("0.0.0.0", "other.example", False),
        ("0.0.0.0", "[", False),
    ],
)
def test_the_names_that_it_answers_to(host, header, is_named):
    assert Site(host, 8050).is_named(header) == is_named


def test_a_port_in_use_is_named(db, dashboard):
    with pytest.raises(UsageError, match=f"Port {dashboard.site.port} is in use"):
        Server(db, port=dashboard.site.port)


def test_the_command_prints_a_link_on_loopback_and_stops_on_ctrl_c(db):
    old = db.dashboard_tokens()["edit"]
    line = [Path(sys.executable).with_name("docdb"), "--url", db.url(), "dashboard"]
    line += ["--no-browser", "--port", "0", "--new-tokens"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as command:
        try:
            link = command.stdout.readline().strip()
            assert link.startswith("http://127.0.0.1:") and old not in link
            cookies = urllib.request.HTTPCookieProcessor(CookieJar())
            with urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies).open(
                link
            ) as page:
                assert "default-src 'self'" in page.headers["Content-Security-Policy"]
            command.send_signal(signal.SIGINT)
            assert command.wait(timeout=60) == 0
        finally:
            command.kill()


@pytest.mark.parametrize("length", ["Content-Length: 900000000", "Transfer-Encoding: chunked"])
def test_a_body_without_the_right_token_is_refused_before_it_is_sent(db, length):
    with serving(Server(db, port=0)) as server:
        port = server.site.port
        for token, status in (("", b"401"), ("wrong", b"401"), (server.tokens["read"], b"403")):
            head = f"POST /actions/ingest HTTP/1.1\r\nHost: localhost\r\n{length}\r\n"
            with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
                connection.sendall(f"{head}Cookie: docdb_{port}={token}\r\n\r\n".encode())
                assert connection.makefile("rb").read().split()[1] == status


def test_a_withdrawn_link_stops_working_at_once(db):
    with Server(db, port=0) as server:
        visitor = Client(server.guard)
        visitor.get(f"/?token={db.add_user('Ann').partition('=')[2]}")
        assert visitor.get(PICTURE).status_code == 200
        db.remove_user("Ann")
        assert "was withdrawn" in visitor.get(PICTURE).text
