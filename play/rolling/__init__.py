"""From the roll form to an entry in the log."""
