"""Values: of boxes on forms, and learnt from a spreadsheet."""
