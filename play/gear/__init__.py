"""Changes of gear as entries of the log, and their undoing."""
