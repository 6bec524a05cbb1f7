"""The inside of a PDF. PDFium draws its pages and gives their text; qpdf gives its dictionaries."""
