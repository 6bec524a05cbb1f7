"""The Dash app.

The address is the whole state: a page is a function from its parameters to components, and a
control is a link to another address. All that changes anything is an action, posted to /actions/.
"""
