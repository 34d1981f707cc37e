"""Markdown that a git host and MkDocs show alike."""

import re

WIDTH = 100


def prose(text: str) -> str:
    """Plain text with `code` in it, as Markdown that shows it as it was written."""

    def escaped(part: str) -> str:
        return re.sub(r"[\\*\[]|\b_", r"\\\g<0>", part).replace("&", "&amp;").replace("<", "&lt;")

    def paragraph(lines: str) -> str:
        if lines.startswith("    "):  # an example
            return lines
        parts = re.split(r"(`[^`]*`)", lines)
        return "".join(part if index % 2 else escaped(part) for index, part in enumerate(parts))

    return "\n\n".join(map(paragraph, text.split("\n\n")))


def on_one_line(text: str) -> str:
    return " ".join(text.split())


def code_block(language: str, code: str) -> str:
    return f"```{language}\n{code}\n```"


def heading(level: int, anchor: str, title: str) -> str:
    """The anchor is explicit, since a git host and MkDocs would each derive another."""
    return f'<a id="{anchor}"></a>\n\n{"#" * level} {title}'


def page(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"
