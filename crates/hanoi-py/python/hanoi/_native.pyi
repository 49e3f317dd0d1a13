import os
from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

_Position: TypeAlias = str | Sequence[Sequence[int]] | Sequence[int]
_Move: TypeAlias = tuple[int, int, int]
_Answer: TypeAlias = str | bytes | Iterable[object] | None
_Basis: TypeAlias = Literal["theorem", "search", "conjecture"]
_Device: TypeAlias = Literal["auto", "cpu", "cuda"]
_Notation: TypeAlias = Literal["standard", "sage", "gym-hanoi"]
_Format: TypeAlias = Literal["plain", "words", "triples", "letters", "pddl", "states", "jsonl"]

__all__ = [
    "VERSION",
    "Audit",
    "Grade",
    "LimitError",
    "Solution",
    "Splits",
    "Survey",
    "Verification",
    "after_fork",
    "audit",
    "basis",
    "best_moves",
    "count",
    "distance",
    "distance_table",
    "generate",
    "grade",
    "matrices",
    "restore",
    "run_command",
    "score",
    "solve",
    "split",
    "survey",
    "verify",
]

VERSION: str

class LimitError(RuntimeError): ...

@final
class Splits:
    @property
    def moves(self) -> int: ...
    @property
    def basis(self) -> _Basis: ...
    @property
    def preferred(self) -> tuple[int, ...] | None: ...
    @property
    def best(self) -> list[tuple[int, ...]]: ...
    @property
    def ties(self) -> int | None: ...
    @property
    def ranges(self) -> list[tuple[int, int]]: ...
    @property
    def working(self) -> str | None: ...

@final
class Solution:
    @property
    def length(self) -> int: ...
    @property
    def position(self) -> str: ...
    @property
    def basis(self) -> _Basis | None: ...
    def text(self, format: _Format = "plain", *, limit: int | None = None) -> str: ...
    def __iter__(self) -> Solution: ...
    def __next__(self) -> _Move: ...

@final
class Grade:
    @property
    def verdict(self) -> Literal["optimal", "solved", "unfinished", "illegal", "unreadable"]: ...
    @property
    def score(self) -> float | None: ...
    @property
    def moves(self) -> int: ...
    @property
    def legal_moves(self) -> int: ...
    @property
    def illegal_moves(self) -> int: ...
    @property
    def minimum(self) -> int | None: ...
    @property
    def basis(self) -> _Basis | None: ...
    @property
    def excess(self) -> int | None: ...
    @property
    def remaining(self) -> int | None: ...
    @property
    def first_illegal(self) -> int | None: ...
    @property
    def reason(self) -> str | None: ...
    @property
    def first_wasteful(self) -> int | None: ...
    @property
    def distances(self) -> list[int] | None: ...
    @property
    def reading(self) -> str: ...
    @property
    def limit(self) -> str | None: ...
    def to_json(self) -> str: ...

@final
class Verification:
    @property
    def verified(self) -> bool: ...
    @property
    def results(self) -> list[tuple[int, int, int]]: ...
    @property
    def counterexample(self) -> list[_Move] | None: ...
    @property
    def sha256(self) -> str | None: ...

@final
class Audit:
    @property
    def accepted(self) -> bool: ...
    @property
    def pegs(self) -> int | None: ...
    @property
    def discs(self) -> int | None: ...
    @property
    def minimum(self) -> int | None: ...
    @property
    def sha256(self) -> str | None: ...
    @property
    def reason(self) -> str | None: ...
    def __bool__(self) -> bool: ...

@final
class Survey:
    @property
    def depth(self) -> int: ...
    @property
    def levels(self) -> NDArray[np.uint64]: ...
    @property
    def farthest(self) -> list[str]: ...

def count(*, discs: int, pegs: int = 3, split: Sequence[int] | None = None) -> int: ...
def split(*, discs: int, pegs: int = 3, limit: int = 10000) -> Splits: ...
def basis(
    start: _Position | None = None,
    goal: _Position | None = None,
    *,
    pegs: int | None = None,
    discs: int | None = None,
    notation: _Notation | None = None,
) -> _Basis: ...
def distance(
    start: _Position | None = None,
    goal: _Position | None = None,
    *,
    pegs: int | None = None,
    discs: int | None = None,
    notation: _Notation | None = None,
) -> int: ...
def best_moves(
    start: _Position | None = None,
    goal: _Position | None = None,
    *,
    pegs: int | None = None,
    discs: int | None = None,
    notation: _Notation | None = None,
) -> list[_Move]: ...
def solve(
    start: _Position | None = None,
    goal: _Position | None = None,
    *,
    pegs: int | None = None,
    discs: int | None = None,
    notation: _Notation | None = None,
    skip: int | None = None,
    split: Sequence[int] | None = None,
) -> Solution: ...
def grade(
    answer: _Answer,
    start: _Position | dict[str, Any] | None = None,
    goal: _Position | None = None,
    *,
    pegs: int | None = None,
    discs: int | None = None,
    notation: _Notation | None = None,
    format: _Format | None = None,
    first_peg: Literal[0, 1] | None = None,
    keep_going: bool = False,
    distances: bool = False,
    verdict_only: bool = False,
    search_time: float | None = None,
) -> Grade: ...
def score(answer: _Answer, entry: dict[str, Any]) -> float: ...
def generate(
    *,
    discs: int,
    pegs: int = 3,
    count: int = 1,
    seed: int = 0,
    distance: int | None = None,
    goal: Literal["tower", "any"] = "tower",
    prompts: bool = False,
) -> list[dict[str, Any]]: ...
def verify(
    *,
    pegs: int,
    discs: int,
    threads: int | None = None,
    memory: int | None = None,
    device: _Device | None = None,
    dir: str | os.PathLike[str] | None = None,
) -> Verification: ...
def audit(
    dir: str | os.PathLike[str],
    *,
    pegs: int | None = None,
    discs: int | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> Audit: ...
def survey(
    start: _Position | None = None,
    *,
    pegs: int | None = None,
    discs: int | None = None,
    threads: int | None = None,
    memory: int | None = None,
    dir: str | os.PathLike[str] | None = None,
) -> Survey: ...
def distance_table(
    start: _Position | None = None,
    *,
    pegs: int | None = None,
    discs: int | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> NDArray[np.unsignedinteger[Any]]: ...
def matrices(
    *,
    discs: int,
    threads: int | None = None,
    memory: int | None = None,
    device: _Device | None = None,
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]: ...
def run_command(arguments: Sequence[str]) -> int: ...
def restore(kind: str, state: object) -> object: ...
def after_fork() -> None: ...
