"""The work of the benchmark's `tenfold` suite, through Python."""

import random
import time
from collections.abc import Callable
from functools import partial

import hanoi

Work = Callable[[], object]


def solution(moves: int) -> str:
    return hanoi.solve(pegs=6, discs=5000).text("words", limit=moves)


def grading(moves: int) -> Work:
    return partial(hanoi.grade, solution(moves), pegs=6, discs=5000, search_time=0)


def distances(pegs: int, discs: int, count: int) -> Work:
    draw = random.Random(10)
    words = ["".join(draw.choices("ABCDEF"[:pegs], k=discs)) for _ in range(2 * count)]
    return lambda: [hanoi.distance(a, b, pegs=pegs) for a, b in zip(words[::2], words[1::2])]


def compare(name: str, sizes: list[int], prepare: Callable[[int], Work]) -> None:
    def milliseconds(work: Work) -> float:
        began = time.perf_counter()
        work()
        return (time.perf_counter() - began) * 1e3

    times = [min(milliseconds(work), milliseconds(work)) for work in map(prepare, sizes)]
    print(f"| {name} | {sizes[0]} and {sizes[1]} | {times[0]:.3g} ms, {times[1]:.4g} ms |")


compare("count", [70_000, 700_000], lambda n: partial(hanoi.count, discs=n))
compare("solve", [300_000, 3_000_000], lambda n: partial(solution, n))
compare("grade", [300_000, 3_000_000], grading)
compare("distance, 3 pegs", [7_000, 70_000], partial(distances, 3, 40))
compare("distance, 4 pegs", [700, 7_000], partial(distances, 4, 11))
compare("distance, 6 pegs", [70, 700], partial(distances, 6, 9))
compare("generate", [30_000, 300_000], lambda n: partial(hanoi.generate, pegs=5, discs=9, count=n))
compare("survey", [11, 12], lambda n: partial(hanoi.survey, pegs=10, discs=n))
compare("verify, 4 pegs", [19, 24], lambda n: partial(hanoi.verify, pegs=4, discs=n))
compare("verify, 5 pegs", [21, 22], lambda n: partial(hanoi.verify, pegs=5, discs=n))
