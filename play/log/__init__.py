"""The append-only log: writing entries, amending them, and showing them to each viewer."""
