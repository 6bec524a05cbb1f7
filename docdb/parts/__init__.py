"""Where each form in a document starts and ends."""
