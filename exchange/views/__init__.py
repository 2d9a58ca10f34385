"""The pages that take files, give them, and connect a table to other programs."""
