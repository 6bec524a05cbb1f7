"""The dashboard, a Dash app.

The address is the whole state: a page is a function from its parameters to components, and a
control is a link to another address. Whatever changes the database is an action, posted to
/actions/. Imports run down this list: server, app, routes, pages, panels, commands, ui, web.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
