"""Turns an option's text into a value of the type that the option is annotated with."""

import collections.abc
import os
import re
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
#: Each kind of collection, and the class that stands for it.
_COLLECTIONS: dict[Any, type] = {
    tuple: tuple,
    list: list,
    set: set,
    frozenset: frozenset,
    collections.abc.Sequence: tuple,
    collections.abc.Collection: tuple,
    collections.abc.Iterable: tuple,
    collections.abc.Set: frozenset,
}


def convert(text: str, annotation: Any) -> Any:
    """Raises ValueError if the text is no value of that type."""
    kind, arguments = _kind(annotation), get_args(annotation)
    if kind is Annotated:
        return convert(text, arguments[0])
    if kind in (Union, UnionType):
        return _first_that_fits(text, sorted(arguments, key=_leniency))
    if kind is Literal:
        return _one_of(text, {str(value): value for value in arguments})
    if kind in _COLLECTIONS:
        return _collection(text, kind, arguments)
    if kind is NoneType:
        return _one_of(text, {"none": None})
    if kind is bool:
        return _one_of(text, _TRUTH)
    if kind in (int, float):
        return kind(text)
    if kind in (Path, os.PathLike):
        return Path(text)
    if isinstance(kind, type) and issubclass(kind, Enum):
        by_value = {str(member.value): member for member in kind}
        return _one_of(text, {**kind.__members__, **by_value})
    return text


def guess(text: str) -> Any:
    """For an option with no annotation, and no default to take a type from."""
    if _NUMBER.fullmatch(text):
        return float(text) if "." in text else int(text)
    return None if text.lower() == "none" else text


def _kind(annotation: Any) -> Any:
    """`tuple` for `tuple[int, ...]`."""
    return get_origin(annotation) or annotation


def _leniency(annotation: Any) -> int:
    """In a union the strictest type goes first, or `str | int` would never give a number."""
    kind = _kind(annotation)
    if kind is NoneType:
        return 0
    if kind is Literal or (isinstance(kind, type) and issubclass(kind, Enum)):
        return 1
    if kind in _COLLECTIONS:
        return 5
    return {bool: 2, int: 3, float: 4, str: 6, Path: 7, os.PathLike: 7}.get(kind, 8)


def _first_that_fits(text: str, annotations: list[Any]) -> Any:
    for annotation in annotations:
        try:
            return convert(text, annotation)
        except ValueError:
            continue
    raise ValueError(text)


def _one_of(text: str, values: dict[str, Any]) -> Any:
    if text in values:
        return values[text]
    for spelling, value in values.items():
        if spelling.lower() == text.lower():
            return value
    raise ValueError(text)


def _collection(text: str, kind: Any, arguments: tuple[Any, ...]) -> Any:
    items = [item.strip() for item in text.split(",") if item.strip()]
    if kind is tuple and arguments and arguments[-1] is not Ellipsis:
        annotations = list(arguments)  # a tuple of fixed length, such as `tuple[int, int]`
    else:
        annotations = [arguments[0] if arguments else str] * len(items)
    return _COLLECTIONS[kind](convert(*pair) for pair in zip(items, annotations, strict=True))
