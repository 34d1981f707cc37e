"""`@baked`: work that is done while a piece is made, of which only the result is shipped."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar

from microcosm64.errors import ArgumentError

_T = TypeVar("_T")

intercept: Callable[[Callable[[], Any]], Callable[[], Any]] | None = None
"""Set by the tools, so that results can be compared, and sent to other machines."""


def baked(function: Callable[[], _T]) -> Callable[[], _T]:
    """Call a function of no arguments once, and keep its result.

    It may use any library or file. Its result must be something that Python can write as a
    literal: None, numbers, str and bytes, and tuples, lists and dicts of those.
    """
    if function.__code__.co_argcount or function.__code__.co_kwonlyargcount:
        raise ArgumentError(f"the @baked function {function.__name__} may not take arguments")
    if intercept:
        function = intercept(function)

    @cache
    @wraps(function)
    def result() -> _T:
        value = function()
        _require_literal(value, function.__name__)
        return value

    return result


def _require_literal(value: object, name: str) -> None:
    if type(value) is dict:
        value = [*value.items()]
    if type(value) is tuple or type(value) is list:
        for item in value:
            _require_literal(item, name)
    elif type(value) not in (type(None), bool, int, float, str, bytes):
        raise ArgumentError(
            f"the @baked function {name} gave a {type(value).__name__}, which has no literal: "
            "give numbers, str, bytes, tuples, lists or dicts, through .tolist() or .tobytes()"
        )
