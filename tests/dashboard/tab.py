"""A browser's tab on the dashboard, worked as a person would."""

PATIENCE = 60_000  # milliseconds; only a test that fails waits so long
_LOOK = 30  # milliseconds between two looks at the page

_GO = "async (address) => (await import('/assets/navigation.mjs')).go(address)"
_SAYS = "(text) => document.getElementById('toasts').textContent.includes(text)"
SETTLED = "() => document.querySelector('main *') && !document.querySelector('.busy, .skeleton')"
_DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, content] of Object.entries(files)) {
        dataTransfer.items.add(new File([Uint8Array.from(content)], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


class Tab:
    def __init__(self, page):
        self.page, self.site, self.faults = page, None, []
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("dialog", lambda dialog: self.faults.append(dialog) or dialog.dismiss())
        page.on("request", self._note_if_foreign)

    @property
    def address(self):
        return self.page.evaluate("location.pathname + location.search")

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def start(self, server):
        """As a browser that has not been there before."""
        self.server, self.site, self.faults = server, server.site, []
        self.page.context.clear_cookies()
        self.page.set_viewport_size({"width": 1100, "height": 640})

    def load(self, address):
        """From the address bar, which starts the scripts anew."""
        self.page.goto(self.site.url + address)
        self.settle()

    def visit(self, address):
        """As by a link of the dashboard."""
        self.page.evaluate(_GO, address)
        self.settle()

    def settle(self):
        self.page.wait_for_function(SETTLED, polling=_LOOK)

    def click(self, name, within="body"):
        """The first visible link or button whose name holds `name`."""
        scope = self[within]
        controls = scope.get_by_role("link", name=name).or_(scope.get_by_role("button", name=name))
        controls.first.click()
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def enter(self, field, text):
        self.field(field).fill(text)
        self.press("Enter")

    def choose(self, field, option):
        self.page.evaluate(
            "window.isShown = false; addEventListener('shown', () => isShown = true)"
        )
        self.field(field).click()
        self.page.get_by_role("option", name=option, exact=True).click()
        self.page.wait_for_function("() => isShown", polling=_LOOK)
        self.settle()

    def field(self, name):
        return self["main"].get_by_role("textbox", name=name).first

    def drag(self, selector, box):
        """Over a box from 0 to 1 of an element."""
        area = self[selector].bounding_box()
        for (x, y), step in ((box[:2], self.page.mouse.down), (box[2:], self.page.mouse.up)):
            self.page.mouse.move(area["x"] + x * area["width"], area["y"] + y * area["height"])
            step()
        self.settle()

    def download(self, name):
        with self.page.expect_download() as download:
            self.click(name, within="main")
        return download.value.path().read_bytes()

    def drop(self, files):
        """Names and their bytes, onto the page."""
        self.page.evaluate(_DROP, {name: list(content) for name, content in files.items()})

    def says(self, text):
        """Waits for a message, and for the page that comes with it."""
        self.page.wait_for_function(_SAYS, arg=text, polling=_LOOK)
        self.settle()

    def _note_if_foreign(self, request):
        if not request.url.startswith((f"{self.site.url}/", "data:")):
            self.faults.append(request.url)
