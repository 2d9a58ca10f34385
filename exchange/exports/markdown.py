"""Keeping what people typed as text in Markdown, Discord's included."""

import re


def escaped(text: str) -> str:
    return re.sub(r"([\\`*_~|<>\[\]#&@]|^[-+]|(?<=\d)\.(?= ))", r"\\\1", text)


def escaped_line(text: str) -> str:
    """For text that starts a line, where an indent would make code, `1)` a list, and `==` a heading's underline."""
    return re.sub(r"^(\d+(?=\)|\.$)|(?==))", r"\1\\", escaped(" ".join(text.split())))
