"""A whole campaign as a file: its records, and writing and reading them."""
