"""The widgets that pages are made of. They ask the database nothing. May import web."""
