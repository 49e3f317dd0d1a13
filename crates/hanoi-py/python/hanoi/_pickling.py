"""Lets results be pickled, so that they can come back from worker processes."""

import copyreg
from collections.abc import Callable
from types import SimpleNamespace

from ._native import Audit, Grade, Splits, Survey, Verification, restore


def _take_apart(result: object) -> tuple[Callable[..., object], tuple[str, SimpleNamespace]]:
    kind = type(result)
    names = [name for name, member in vars(kind).items() if hasattr(member, "__set__")]
    state = SimpleNamespace(**{name: getattr(result, name) for name in names})
    return restore, (kind.__name__, state)


def register() -> None:
    for kind in (Audit, Grade, Splits, Survey, Verification):
        copyreg.pickle(kind, _take_apart)
