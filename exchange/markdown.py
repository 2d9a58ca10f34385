"""Keeping what people typed as text in Markdown, Discord's included."""

import re


def escaped(text: str) -> str:
    return re.sub(r"([\\`*_~|<>\[\]#&@]|^[-+]|(?<=\d)\.(?= ))", r"\\\1", text)


def escaped_line(text: str) -> str:
    """For text that starts a line. There an indent would make it code, `1)` a list, and `==` the line above a heading."""
    return re.sub(r"^(\d+(?=\)|\.$)|(?==))", r"\1\\", escaped(" ".join(text.split())))
