"""The main flows in Firefox, which Playwright cannot drive. It speaks WebDriver BiDi."""

import json
import re
import subprocess
import time

import pytest
from websockets.sync.client import connect

from docdb.dashboard.server import Server
from tests.dashboard.office import FILING, FORM, HANDWRITTEN, answer, serving
from tests.dashboard.tab import PATIENCE, SETTLED

ENTER = "\ue007"
# No spare processes, start page or studies, which take half of its start.
PREFERENCES = {
    "app.shield.optoutstudies.enabled": False,
    "browser.newtab.preload": False,
    "browser.newtabpage.enabled": False,
    "browser.startup.page": 0,
    "browser.tabs.remote.separatePrivilegedContentProcess": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "extensions.enabledScopes": 0,
    "extensions.webextensions.remote": False,
    "fission.autostart": False,
    "nimbus.rollouts.enabled": False,
    "ui.prefersReducedMotion": 1,
}


class Firefox:
    def __init__(self, socket):
        self._socket = socket
        self._call("session.new", capabilities={})
        self._context = self._call("browsingContext.create", type="tab")["context"]
        self._in_tab("browsingContext.setViewport", viewport={"width": 1200, "height": 800})

    def visit(self, url):
        self._in_tab("browsingContext.navigate", url=url, wait="complete")
        self.wait_for(f"({SETTLED})()")

    def evaluate(self, expression):
        script = f"JSON.stringify({expression} ?? null)"
        target = {"context": self._context}
        found = self._call("script.evaluate", expression=script, target=target, awaitPromise=False)
        return json.loads(found["result"]["value"])

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE / 1000
        while not self.evaluate(f"!!({condition})"):
            assert time.monotonic() < deadline, (
                condition,
                self.evaluate("document.body.innerText"),
            )
            time.sleep(0.1)

    def shows(self, text):
        self.wait_for(f"document.body.innerText.includes({json.dumps(text)}) && ({SETTLED})()")

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._in_tab("input.performActions", actions=[{"type": "key", "id": "k", "actions": keys}])

    def drag(self, selector, box=(0.5, 0.5, 0.5, 0.5)):
        """Over a box from 0 to 1 of an element. By default that is a click."""
        self.wait_for(f"document.querySelector({selector!r})")
        area = self.evaluate(f"document.querySelector({selector!r}).getBoundingClientRect()")
        steps = []
        for x, y, kind in ((*box[:2], "pointerDown"), (*box[2:], "pointerUp")):
            x, y = round(area["x"] + x * area["width"]), round(area["y"] + y * area["height"])
            steps += [{"type": "pointerMove", "x": x, "y": y}, {"type": kind, "button": 0}]
        mouse = {"type": "pointer", "id": "m", "actions": steps}
        self._in_tab("input.performActions", actions=[mouse])

    click = drag

    def _in_tab(self, method, **parameters):
        return self._call(method, context=self._context, **parameters)

    def _call(self, method, **parameters):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        reply = json.loads(self._socket.recv(PATIENCE / 1000))
        assert reply["type"] == "success", reply
        return reply["result"]


@pytest.fixture
def firefox(tmp_path):
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (tmp_path / "user.js").write_text("".join(lines))
    line = ["firefox-esr", "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, (re.search(r"ws://\S+", each) for each in process.stderr)))
            with connect(f"{address[0]}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
            process.communicate()


def test_searching_deciding_undoing_typing_in_and_drawing_a_field(db, firefox, pictures):
    with serving(Server(db, port=0)) as server:
        server.app.extensions["pictures"] = pictures
        firefox.visit(f"{server.site.url}/documents?token={server.tokens['edit']}")
        firefox.type(f"/harbour sheet{ENTER}")
        firefox.shows("1 document")
        firefox.click(".tile")
        firefox.wait_for(f"document.querySelector('.marks') && ({SETTLED})()")

        firefox.click("[data-section=review]")
        firefox.shows("yearless.png")
        firefox.type(ENTER)
        firefox.shows("Nothing to review")
        firefox.type("z")
        firefox.shows("yearless.png")
        assert [bool(row["undone_at"]) for row in db.changes("yearless.png")] == [True]

        firefox.click("a[href*='queue=values']")
        firefox.wait_for("document.activeElement.matches('[data-focus]')")
        name = firefox.evaluate("document.querySelector('.entry.opened h2').innerText")
        firefox.type(HANDWRITTEN.values[name] + ENTER)
        firefox.shows(f"{name}: {HANDWRITTEN.values[name]}")

        field = next(field for field in FORM.fields if field.kind == "text")
        firefox.visit(f"{server.site.url}/templates/{answer(db, 'filing.pdf')['template_id']}")
        firefox.drag(".sheet", field.box)
        firefox.shows(FILING.values[field.name])
