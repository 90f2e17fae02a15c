"""Read a TOML file of exercises, the course's or a teacher's. docs/exercises.md has the format."""

import math
import tomllib
from collections.abc import Callable
from functools import partial
from operator import methodcaller
from pathlib import Path
from typing import Any, NamedTuple

from ..checks import checked_amount
from ..confusion import ConfusionMatrix
from ..formulas import CELLS
from ..language import _, sentences
from ..scores import Scores
from . import answers, bespoke
from .mistakes import IDEAS, by_hand, write_it
from .questions import Choice, Example, Goal, Mistake, Number, Point, Question, Threshold

Measure = Callable[[ConfusionMatrix], float]
MEASURES: dict[str, Measure | None] = dict.fromkeys([*IDEAS, "total"]) | {
    "f2": lambda matrix: matrix.f_beta(2),
    "recall_low_end": lambda matrix: matrix.interval("recall")[0],
}


class Exercise(NamedTuple):
    question: Question
    title: str
    text: str  # the question in words, where no notebook asks it
    options: dict[str, str]


class Entry:
    """One table of the file. Each key is checked as it is taken, and none may be left over."""

    def __init__(self, table: object, path: str = "") -> None:
        if not isinstance(table, dict):
            raise ValueError(_("{key} must be a table of keys and values.").format(key=path))
        self.left, self._prefix = dict(table), path and f"{path}."
        self._parts: list[Entry] = []

    def take(self, key: str, kind: Any = str, default: Any = None) -> Any:
        value = self.left.pop(key, default)
        if value is None:
            raise ValueError(_("{key} is missing.").format(key=self._prefix + key))
        if not isinstance(value, kind) or (isinstance(value, bool) and kind is not object):
            problem = _("{key} can't be {value!r:.40}. Check its kind, and its quotation marks.")
            raise ValueError(problem.format(key=self._prefix + key, value=value))
        return value

    def number(self, key: str, default: float | None = None) -> float:
        value = self.take(key, int | float | str, default)
        return answers.number(value).value if isinstance(value, str) else float(value)

    def one_of(self, key: str, choices: Any) -> Any:
        if (value := self.take(key)) not in choices:
            problem = _("{key} can't be {value!r}. Choose from: {choices}.")
            details = {"key": self._prefix + key, "value": value, "choices": ", ".join(choices)}
            raise ValueError(problem.format(**details))
        return value

    def part(self, key: str, default: Any = None) -> "Entry":
        self._parts.append(Entry(self.take(key, object, default), self._prefix + key))
        return self._parts[-1]

    def parts(self, key: str, default: Any = None) -> dict[str, "Entry"]:
        group = self.part(key, default)
        return {id: group.part(id) for id in list(group.left)}

    def finish(self) -> None:
        for key in self.left:
            problem = _("{key} is not a key of this kind of exercise. Check its spelling.")
            raise ValueError(problem.format(key=self._prefix + key))
        for part in self._parts:
            part.finish()


def read_exercises(path: Path, thorough: bool = True) -> dict[str, Exercise]:
    """`thorough` also searches the data, to be sure that each threshold's goals can be met."""
    try:
        tables = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        problem = _("{file} can't be read as TOML in UTF-8: {error}")
        raise ValueError(problem.format(file=path.name, error=error)) from error
    if not isinstance(tables.get("format"), dict) and tables.pop("format", 1) != 1:
        raise ValueError(_("{file} needs a newer mlmetrics_edu.").format(file=path.name))
    exercises = {}
    for id, table in tables.items():
        try:
            entry = Entry(table, "" if isinstance(table, dict) else id)
            entry.take("given", list, [])
            words = entry.take("title", str, id), entry.take("question", str, "")
            options = entry.part("options", {})
            texts = {option: options.take(option) for option in list(options.left)}
            exercises[id] = Exercise(question := _question(id, entry), *words, texts)
            entry.finish()
            if texts and {*texts} != {*getattr(question, "replies", ())}:
                raise ValueError(_("Each option must be the answer or the value of one mistake."))
            if isinstance(question, Number) and math.isinf(question.right):
                raise ValueError(
                    _("The answer must be finite, and a count must be a whole number.")
                )
            if thorough and isinstance(question, Threshold):
                question.nearest_solution(0)
        except ValueError as error:
            where = _("The exercise [{id}] in {file} has a fault.").format(id=id, file=path.name)
            raise ValueError(sentences(where, str(error))) from error
    return exercises


def _question(id: str, entry: Entry) -> Question:
    kinds = [
        "share",
        "count",
        "amount",
        "choice",
        "metric",
        "point",
        "function",
        "example",
        "threshold",
    ]
    kind = entry.one_of("kind", [*kinds, "bespoke"] if id in bespoke.CHECKERS else kinds)
    if kind == "bespoke":
        return bespoke.CHECKERS[id]
    praise = entry.take("praise", str, "")
    match kind:
        case "choice":
            return _choice(entry, praise)
        case "metric":
            metric = entry.one_of("metric", IDEAS)
            return by_hand(metric, _matrix(entry), praise, _mistakes(entry))
        case "point":
            matrix = _matrix(entry)
            return Point(by_hand("fpr", matrix, ""), by_hand("tpr", matrix, ""), praise)
        case "function":
            return write_it(entry.one_of("metric", IDEAS), praise)
        case "example":
            return Example(_goals(entry), praise)
        case "threshold" if "data" in entry.left:
            name = entry.one_of("data", bespoke.DATA)
            return Threshold(partial(bespoke.data, name), _goals(entry), praise)
        case "threshold":
            scores = Scores(entry.take("labels", list), entry.take("scores", list))
            return Threshold(lambda: scores, _goals(entry), praise)
    right = entry.number("answer")
    if kind == "share" and (right < 0 or right > 1):
        raise ValueError(_('A share lies between 0 and 1. For other numbers, use kind = "amount".'))
    if kind == "count" and (right < 0 or not right.is_integer()):
        raise ValueError(_("The answer must be finite, and a count must be a whole number."))
    mistakes = _mistakes(entry)
    _require_different([f"{value:.9g}" for value in (right, *(m.value for m in mistakes.values()))])
    return Number(right, praise, entry.take("idea", str, ""), mistakes, kind)


def _choice(entry: Entry, praise: str) -> Choice:
    def option(table: Entry, key: str) -> str:
        value = table.take(key, object)
        return str(value).lower() if isinstance(value, bool) else str(value)

    entry.take("idea", str, "")  # every option has a reply of its own
    right = option(entry, "answer")
    wrong = [(option(m, "value"), m.take("reply"), id) for id, m in entry.parts("mistakes").items()]
    _require_different([answers.letter(value) for value, *_rest in [(right,), *wrong]])
    replies = dict(sorted([(right, praise), *((value, reply) for value, reply, _id in wrong)]))
    others = entry.part("aliases", {})
    aliases = {alias: others.one_of(alias, replies) for alias in list(others.left)}
    return Choice(right, replies, {value: id for value, _reply, id in wrong}, aliases)


def _mistakes(entry: Entry) -> dict[str, Mistake]:
    parts = entry.parts("mistakes", {}).items()
    return {id: Mistake(part.number("value"), part.take("reply")) for id, part in parts}


def _matrix(entry: Entry) -> ConfusionMatrix:
    counts = entry.part("counts")
    return ConfusionMatrix(**{cell: counts.take(cell, int) for cell in CELLS})


def _goals(entry: Entry) -> list[Goal]:
    goals = []
    for id, goal in entry.parts("goals").items():
        metric = goal.one_of("metric", [*MEASURES, "cost"])
        measure = MEASURES.get(metric)
        if metric == "cost":
            a, b = (checked_amount(goal.number(key), key) for key in ("fp_cost", "fn_cost"))
            measure = methodcaller("cost", fp_cost=a, fn_cost=b)
        low, high = goal.number("at_least", -math.inf), goal.number("at_most", math.inf)
        if not low <= high or math.isinf(low) and math.isinf(high):
            raise ValueError(_("A goal needs at_least, at_most, or both with at_least the lower."))
        if low > 1 and metric not in ("total", "cost") and "ratio" not in metric:
            raise ValueError(
                _("{metric} can't be above 1. Write 90% as 0.9.").format(metric=metric)
            )
        goals.append(Goal(metric, goal.take("reply"), low, high, measure, id))
    if not goals:
        raise ValueError(_("{key} is missing.").format(key="goals"))
    return goals


def _require_different(values: list[str]) -> None:
    for value in values:
        if values.count(value) > 1:
            problem = _("The value {value} stands twice among the answer and the mistakes.")
            raise ValueError(problem.format(value=value))
