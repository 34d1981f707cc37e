"""`tweak`: a number or a colour that has a slider while a piece is made."""

from typing import TypeVar

from microcosm64.paths import caller_file

_Value = TypeVar("_Value", int, float, tuple[float, float, float])


def tweak(name: str, default: _Value, /, low: float = 0.0, high: float = 1.0) -> _Value:
    """The value that was chosen for `name` in the overlay, or else `default`.

    A float or an int gets a slider from `low` to `high`, and a tuple of three a colour picker.
    Choices are kept in tweaks.json beside the calling file, and are packed as constants.
    """
    from microcosm64.formats.tweaks import from_python

    value: _Value = from_python(caller_file(), name, default, low, high)
    return value
