"""From a file to its pages as the file declares them."""
