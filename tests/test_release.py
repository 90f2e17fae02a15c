"""What release 1.0 (commit 13709a7) promised. Never edit release/ to make one of these pass."""

import inspect
import json
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import mlmetrics_edu as mm

ROOT = Path(__file__).parents[1]
NAMES, NOTEBOOKS = (
    json.loads((ROOT / "tests" / "release" / name).read_text("utf-8"))
    for name in ("names.json", "solved_notebooks.json")
)


@pytest.mark.parametrize("name", NAMES["signatures"])
def test_a_released_call_still_fits(name):
    now = inspect.signature(pkgutil.resolve_name(name)).parameters
    released = NAMES["signatures"][name]
    for place, (parameter, kind, *default) in enumerate(released):
        assert now[parameter].kind.name == kind
        assert kind == "KEYWORD_ONLY" or list(now)[place] == parameter
        assert default in ([], [repr(now[parameter].default)])
    for added in now.keys() - {parameter for parameter, *_ in released}:
        assert now[added].default is not inspect.Parameter.empty


@pytest.mark.filterwarnings("ignore:Too few")
@pytest.mark.parametrize("expression", NAMES["attributes"])
def test_released_attributes(expression):
    thing = eval(expression, {"mm": mm, "scores": mm.datasets.patients()})
    assert [name for name in NAMES["attributes"][expression] if not hasattr(thing, name)] == []


@pytest.mark.filterwarnings("ignore:Too few")
@pytest.mark.parametrize("chapter", NOTEBOOKS)
def test_a_released_notebook_runs_and_its_solutions_are_correct(chapter):
    names, statuses = {}, []
    for source in NOTEBOOKS[chapter]:
        if source.startswith("mm.check("):
            statuses.append(eval(source, names).status)
        else:
            exec(source, names)
    assert statuses == ["correct"] * (1, 8, 8, 9, 7, 9, 7, 7, 7)[int(chapter[:2])]


def test_released_make_targets():
    targets = re.findall(r"^(\w+):", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE)
    assert {"lab", "test", "lint", "refresh", "site", "handouts", "bench"} <= set(targets)


def test_released_commands():
    modules = "tools.handouts, tools.rebuild_data, tools.refresh, tools.site"
    assert subprocess.run([sys.executable, "-c", f"import {modules}"], cwd=ROOT).returncode == 0
