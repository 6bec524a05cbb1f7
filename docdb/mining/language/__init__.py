"""What patterns can say, and how they are written."""
