"""Prove, count, solve and grade the Tower of Hanoi, with any number of pegs.

A position is a word such as "ABB", with one peg for each disc from the largest, or
stacks such as [[3], [2, 1], []]. A puzzle is `discs=N` for a tower from the first peg
to the last, or a start and a goal. Bad input raises ValueError, and a question past a
limit raises LimitError.
"""

import os

from . import _native, _pickling
from ._native import (
    Audit,
    Grade,
    LimitError,
    Solution,
    Splits,
    Survey,
    Verification,
    audit,
    basis,
    best_moves,
    count,
    distance,
    distance_table,
    generate,
    grade,
    matrices,
    score,
    solve,
    split,
    survey,
    verify,
)

__version__: str = _native.VERSION
__all__ = [
    "Audit",
    "Grade",
    "LimitError",
    "Solution",
    "Splits",
    "Survey",
    "Verification",
    "audit",
    "basis",
    "best_moves",
    "count",
    "distance",
    "distance_table",
    "generate",
    "grade",
    "matrices",
    "score",
    "solve",
    "split",
    "survey",
    "verify",
]

_pickling.register()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.after_fork)
