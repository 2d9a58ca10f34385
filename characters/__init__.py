"""Sheets as rows, the builder, and the roster."""
