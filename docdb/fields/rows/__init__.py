"""Line items: named columns of a table, over all of a part's pages. It imports `spans`."""
