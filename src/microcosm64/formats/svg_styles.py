"""An SVG's style sheets and colours, put into attributes that svgelements is sure to read rightly.

Left to itself, it takes any colour that it does not know for black, and skips rules in silence.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from PIL import ImageColor

_COLOR_PROPERTIES = {"fill", "stroke", "color", "stop-color"}
_SELECTOR = re.compile(r"\*|#[\w-]+|[\w-]*\.[\w-]+|[\w-]+")
_UNCHANGED_PAINT = re.compile(
    r"(?s)none|transparent|url\(.*|#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})"
)
_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)"
_ARGUMENTS = {
    "rgb": re.compile(rf"{_NUMBER}(%?),{_NUMBER}\1,{_NUMBER}\1"),
    "hsl": re.compile(rf"{_NUMBER},{_NUMBER}%,{_NUMBER}%"),
}
_HARMLESS_AT_RULES = "@font-face", "@charset", "@namespace"
_ATTRIBUTE, _TAG, _CLASS, _ID, _INLINE = -1, 1, 10, 100, 1000
"""How specific each source of a value is."""

_Declaration = tuple[tuple[bool, int, int], str, str]
"""Its rank, which is its importance, specificity and order; its property; and its value."""


class Styles:
    def __init__(self, sheets: list[str], unsupported: dict[str, None]) -> None:
        """Whatever is ignored gets named in `unsupported`."""
        self._unsupported = unsupported
        self._rules: dict[str, list[_Declaration]] = defaultdict(list)
        for order, (head, body) in enumerate(rule for each in sheets for rule in _rules(each)):
            if head.startswith("@"):
                if not head.startswith(_HARMLESS_AT_RULES):
                    self._ignore(head.split()[0])
                continue
            for selector in map(str.strip, head.split(",")):
                if _SELECTOR.fullmatch(selector):
                    specificity = _ID * ("#" in selector) + _CLASS * ("." in selector)
                    specificity += _TAG * (selector[0] not in "*#.")
                    self._rules[selector] += _declarations(body, specificity, order)
                else:
                    self._ignore(f"the selector {selector[:60]!r}")

    def apply(self, element: Any, tag: str) -> None:
        """A colour that is not understood gives way to the one before it, as in a browser."""
        own = element.attrib
        classes = [f"{of}.{name}" for name in own.get("class", "").split() for of in ("", tag)]
        selectors = "*", tag, f"#{own.get('id', '')}", *classes
        given = [each for selector in selectors for each in self._rules.get(selector, ())]
        given += _declarations(own.pop("style", ""), _INLINE, 0)
        given += (((False, _ATTRIBUTE, 0), n, own.pop(n)) for n in _COLOR_PROPERTIES & {*own})
        for _, name, value in sorted(given, key=lambda each: each[0]):
            if value == "inherit":
                own.pop(name, None)
            elif name not in _COLOR_PROPERTIES:
                own[name] = value
            elif paint := _plain_paint(value):
                own[name] = paint
            else:
                self._ignore(f"the colour {value[:60]!r}")

    def _ignore(self, what: str) -> None:
        self._unsupported[f"{what}, which is ignored"] = None


def _rules(sheet: str) -> Iterator[tuple[str, str]]:
    """The head and the body of each outermost one."""
    sheet = _without_comments(sheet)
    start = opening = depth = 0
    for mark in re.finditer("[{};]", sheet):
        opening = opening if depth else mark.start()
        depth = max(depth + (mark[0] == "{") - (mark[0] == "}"), 0)
        if not depth:
            if head := sheet[start:opening].strip():
                yield head, sheet[opening + 1 : mark.start()]
            start = mark.end()


def _without_comments(text: str) -> str:
    return re.sub(r"(?s)/\*.*?(\*/|\Z)", "", text)


def _declarations(text: str, specificity: int, order: int) -> list[_Declaration]:
    found = []
    for declaration in _without_comments(text).split(";"):
        name, _, rest = map(str.strip, declaration.partition(":"))
        value, mark, _ = rest.partition("!")
        if value and re.fullmatch("[a-zA-Z][a-zA-Z-]*", name):
            found.append(((bool(mark), specificity, order), name.lower(), value.strip()))
    return found


def _plain_paint(text: str) -> str | None:
    text = text.partition("icc-color(")[0].strip()
    if _UNCHANGED_PAINT.fullmatch(text):
        return text
    text = text.lower()
    if text == "currentcolor":
        return "currentColor"
    if text in ImageColor.colormap:
        return "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(text))
    if call := re.fullmatch(r"(rgb|hsl)a?\((.{,200})\)", text):
        parts = re.findall(r"[^\s,/]+", call[2].replace("deg", ""))
        levels = ",".join(parts[:3])
        alpha = re.fullmatch(f"({_NUMBER})(%?)", " ".join(parts[3:]) or "1")
        if alpha and _ARGUMENTS[call[1]].fullmatch(levels):
            return f"{call[1]}a({levels},{float(alpha[1]) / (100 if alpha[2] else 1):f})"
    return None
