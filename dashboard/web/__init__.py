"""HTTP: who may ask, the request under way, actions, pictures and files. Imports the API."""
