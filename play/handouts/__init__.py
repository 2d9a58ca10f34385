"""A picture or a titled text that a GM hands out, as a message."""
