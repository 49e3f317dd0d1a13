import doctest
import itertools
import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import hanoi
import numpy as np
import pytest

COMMAND = Path(sys.executable).with_name("hanoi")


def command(*arguments, feed=None):
    run = subprocess.run(
        [COMMAND, *arguments], input=feed, capture_output=True, text=True, check=True
    )
    return run.stdout


@pytest.mark.parametrize("name", [name for name in hanoi.__all__ if name.islower()])
def test_the_examples_in_the_docstrings(name):
    text = getattr(hanoi, name).__doc__
    test = doctest.DocTestParser().get_doctest(text, {"hanoi": hanoi}, name, None, None)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted > 0 and result.failed == 0


def test_the_examples_in_the_manual():
    page = (Path(__file__).parents[3] / "docs/python.md").read_text().replace("```", "\n")
    test = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, None)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted > 0 and result.failed == 0


def test_numbers_are_pythons_own():
    assert hanoi.count(discs=100_000) == 2**100_000 - 1
    assert hanoi.distance([[3], [2, 1], []], [[2, 1], [3], []]) == 5
    assert hanoi.distance((1, 1, 0), (0, 0, 1), notation="gym-hanoi") == 5


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: hanoi.count(pegs=2, discs=3), ValueError, "not 2"),
        (lambda: hanoi.count(discs=-3), ValueError, "-3"),
        (lambda: hanoi.count(discs=2.5), TypeError, "float"),
        (lambda: hanoi.count(discs=10**12), hanoi.LimitError, "digits"),
        (lambda: hanoi.count(discs=10**30), hanoi.LimitError, "limit"),
        (lambda: hanoi.distance((0, 1, 1)), ValueError, "sage"),
        (lambda: hanoi.solve(pegs=4, discs=4, split=(2, 2)), ValueError, "add up"),
        (lambda: hanoi.solve(discs=64).text(), hanoi.LimitError, "give a limit"),
        (lambda: hanoi.grade("", {"discs": 2, "goal": "BB"}), ValueError, "goal"),
        (lambda: hanoi.grade("", discs=3, format="xml"), ValueError, "xml"),
        (lambda: hanoi.verify(pegs=4, discs=3, device="tpu"), ValueError, "cuda"),
        (lambda: hanoi.survey(pegs=4, discs=20, memory=10**6), hanoi.LimitError, "memory"),
    ],
)
def test_errors_are_pythons_own(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_certificate_is_accepted_until_it_is_altered(tmp_path):
    proof = hanoi.verify(pegs=5, discs=14, dir=tmp_path, device="cpu")
    audit = hanoi.audit(tmp_path)
    assert audit and (audit.discs, audit.minimum, audit.sha256) == (14, 63, proof.sha256)
    assert not hanoi.audit(tmp_path, discs=15)
    level = max(tmp_path.glob("*.g"))
    level.write_bytes(level.read_bytes()[:-1])
    audit = hanoi.audit(tmp_path)
    assert not audit and audit.discs is None and level.name in audit.reason


def test_a_solution_is_lazy_and_knows_where_it_is():
    solution = hanoi.solve(discs=200)
    assert len(list(itertools.islice(solution, 3))) == 3
    assert (solution.length, solution.position) == (2**200 - 1, "A" * 198 + "CC")
    assert solution.text("letters", limit=1) == "[A B]\n"


def test_generated_puzzles_are_the_commands_and_can_be_graded():
    puzzles = hanoi.generate(pegs=4, discs=9, count=20, seed=3, goal="any")
    lines = command("generate", "--pegs=4", "--discs=9", "--count=20", "--seed=3", "--goal=any")
    rows = [json.loads(line) for line in lines.splitlines()]
    assert puzzles == [row | {"minimum": int(row["minimum"])} for row in rows]
    for puzzle in puzzles:
        moves = list(hanoi.solve(puzzle["from"], puzzle["to"], pegs=4))
        assert hanoi.grade(moves, puzzle).verdict == "optimal"
        assert hanoi.grade(moves[:-2], puzzle).remaining == 2
    with pytest.warns(UserWarning, match="only 8"):
        assert len(hanoi.generate(discs=2, count=9)) == 8


def test_odd_answers_are_graded_and_not_refused():
    item = {"metadata": {"num_pegs": 4, "num_disks": 12, "start_peg": 2, "target_peg": 1}}
    answers = [float("nan"), "", " ", "\ud800", b"\xff", "Move disk 1 from Peg 2 to Peg 4."]
    assert hanoi.score(None, item) == 0
    assert [hanoi.score(answer, item) for answer in answers] == [0, 0, 0, 0, 0, 0.05]


@pytest.mark.parametrize(
    "call",
    [
        lambda: hanoi.survey(pegs=4, discs=18),
        lambda: hanoi.distance("ABCD" * 5, "DBAC" * 5),
    ],
)
def test_long_calls_let_threads_run_and_obey_ctrl_c(call):
    # The timer can only fire if the call has let go of the GIL.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        call()
    assert time.monotonic() - began < 10
    assert hanoi.distance("ABBADD", "BCCAAA") == 11


@pytest.mark.parametrize(
    "call",
    [
        "solve(discs=24).text('words')",
        "generate(discs=5000, count=2000, prompts=True)",
        "grade(hanoi.solve(discs=30), discs=30)",
    ],
)
def test_a_cap_on_memory_raises(call):
    capped = ["sh", "-c", 'ulimit -d 100000 && exec "$@"', "sh", sys.executable, "-c"]
    code = f"import hanoi; hanoi.{call}"
    run = subprocess.run([*capped, code], capture_output=True, text=True, check=False)
    assert run.returncode == 1 and "LimitError" in run.stderr


def searched(start):
    return hanoi.distance(start, pegs=4)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_search():
    starts = ["ABCDABCDAB", "DCBADCBADA"]
    expected = [searched(start) for start in starts]
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map_async(searched, ["A" + s for s in starts] + starts).get(60)[2:] == expected


@pytest.mark.parametrize("pegs", [3, 4])
def test_a_real_planner_solves_our_problems_in_our_minimum(tmp_path, pegs):
    command(
        *f"generate --pegs {pegs} --discs 4 --count 3 --goal any --format pddl --out".split(),
        tmp_path,
    )
    problems = sorted(tmp_path.glob("problem-*.pddl"))
    assert len(problems) == 3
    for problem in problems:
        planner = [
            sys.executable,
            "-m",
            "pyperplan",
            "-s",
            "bfs",
            tmp_path / "domain.pddl",
            problem,
        ]
        subprocess.run(planner, capture_output=True, check=True)
        assert command("grade", "--problem", problem, f"{problem}.soln").startswith("optimal")


def test_our_plans_are_valid_for_a_real_planner(tmp_path):
    from pyperplan import grounding, planner

    domain, problem = tmp_path / "domain.pddl", tmp_path / "problem.pddl"
    domain.write_text(command("pddl", "--domain"))
    problem.write_text(command("pddl", "--from", "ABBADD", "--to", "BCCAAA"))
    task = grounding.ground(planner._parse(domain, problem))
    operators, state = {operator.name: operator for operator in task.operators}, task.initial_state
    for action in command("solve", "--problem", problem, "--format", "pddl").splitlines():
        assert operators[action].applicable(state)
        state = operators[action].apply(state)
    assert task.goal_reached(state)


def test_a_conjectured_distance_warns():
    with pytest.warns(UserWarning, match="conjecture"):
        assert hanoi.distance(pegs=5, discs=64) == 1535


def test_moves_may_hold_numpy_ints():
    moves = np.array(list(hanoi.solve(discs=3)))
    for spelling in (tuple, list, np.array):
        assert hanoi.grade([spelling(move) for move in moves], discs=3).verdict == "optimal"


def test_results_survive_pickling(tmp_path):
    results = [
        hanoi.grade("A->C A->B C->A A->B B->C", discs=70, distances=True),
        hanoi.grade("no idea", discs=2),
        hanoi.split(pegs=5, discs=7),
        hanoi.survey(pegs=4, discs=3),
        hanoi.verify(pegs=5, discs=6, dir=tmp_path),
        hanoi.audit(tmp_path),
    ]
    for result in results:
        copy = pickle.loads(pickle.dumps(result))
        assert type(copy) is type(result)
        for name in (name for name in dir(result) if not name.startswith("_")):
            ours, theirs = getattr(result, name), getattr(copy, name)
            np.testing.assert_equal(*((ours(), theirs()) if callable(ours) else (ours, theirs)))
