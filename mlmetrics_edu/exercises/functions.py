"""Try out a function that a learner wrote."""

import contextlib
import copy
import inspect
import io
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from ..language import N_, _, sentences
from .questions import by_id, diagnosis
from .replies import Result, Unreadable, correct, unattempted, wrong

Case = Mapping[str, Any]
Formula = Callable[..., float]

ADVICE: dict[type, str] = {
    NameError: N_("Work that name out from the parameters, on its own line, before you use it."),
    ZeroDivisionError: N_("This case does have an answer, so look again at what you divide by."),
}


@dataclass(frozen=True)
class Function:
    """`cases` are arguments by name, smallest first. The value of each mistake is a formula."""

    right: Formula
    cases: Sequence[Case]
    praise: str
    idea: str
    mistakes: Mapping[str, Any]

    def __call__(self, answer: Any) -> Result:
        self._require_signature(answer)
        values = [_run(answer, case) for case in self.cases]
        if ... in values:
            return unattempted()

        def agrees(formula: Formula, scale: float = 1, within: float = 0.0051) -> bool:
            expected = [scale * formula(**case) for case in self.cases]
            return bool(np.allclose(values, expected, rtol=0, atol=within * scale))

        if agrees(self.right, within=1e-6):
            return correct(_(self.praise))
        if agrees(self.right, scale=100):
            reply = _("That is a percentage. Return the share itself, between 0 and 1.")
            return wrong(reply, mistake="percentage")
        if agrees(self.right):
            reply = _("Very close. Return the exact value: don't round it or add anything.")
            return wrong(reply, mistake="rounded")
        mistakes = by_id(self.mistakes)
        for id, mistake in mistakes.items():
            if agrees(mistake.value) or agrees(mistake.value, scale=100):
                return diagnosis(mistakes, id)
        case, value = next(
            (case, value)
            for case, value in zip(self.cases, values, strict=True)
            if not math.isclose(value, self.right(**case), abs_tol=1e-6)
        )
        reply = _("With {case}, your function returns {value:.4g}. It should return {right:.4g}.")
        advice = _("Work that one by hand.")
        if value > 1 >= max(self.right(**case) for case in self.cases):
            advice = _("A share can't be above 1. Check what you divide by, and your brackets.")
        reply = reply.format(case=_shown(case), value=value, right=self.right(**case))
        return wrong(reply, advice, _(self.idea))

    def _require_signature(self, answer: Any) -> None:
        names = list(self.cases[0])
        try:
            signature = inspect.signature(answer)
            signature.bind(*names)
            given = [name.lower() for name in signature.parameters]
            if all(name not in names or names.index(name) == i for i, name in enumerate(given)):
                return
        except (TypeError, ValueError):
            pass
        problem = _("The parameters must be ({names}), in that order, even if some are not used.")
        if not callable(answer):
            problem = _(
                "This exercise asks for a function of ({names}). Pass its name alone, with no "
                "brackets after it, so that the checker can call it."
            )
        raise Unreadable(problem.format(names=", ".join(names)))


class Flooded(BaseException):
    """Not an Exception, so that a learner's own `except` lets it through."""


class Printed(io.StringIO):
    """Holds what a learner's code prints, and stops the code if that never ends."""

    def write(self, text: str) -> int:
        if self.tell() > 100_000:
            raise Flooded
        return super().write(text)


@contextlib.contextmanager
def quietly() -> Any:
    printed = Printed()
    try:
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
            yield printed
    except Flooded:
        problem = _("Your code printed so much that it was stopped. Does a loop never end?")
        raise Unreadable(problem) from None


def _run(function: Callable[..., Any], case: Case) -> Any:
    """The number that `function` returns for a copy of `case`, or ... if it is still a stub."""
    arguments = copy.deepcopy(list(case.values()))
    with quietly() as printed, np.errstate(all="ignore"):
        try:
            value = function(*arguments)
            if isinstance(value, np.ndarray) and value.size == 1:
                value = value.item()
            value = float(value) if isinstance(value, Real) else value
        except (Exception, SystemExit) as error:
            problem = _("With {case}, your function raised {kind}: {error!s:.200}.")
            problem = problem.format(case=_shown(case), kind=type(error).__name__, error=error)
            advice = _(ADVICE.get(type(error), N_("Follow it line by line with those values.")))
            raise Unreadable(sentences(problem, advice)) from error
    if value is None and printed.getvalue():
        problem = _("Your function prints its result. Use return instead of print.")
    elif value is None:
        problem = _("With {case}, your function returns nothing. Add a return.")
    elif not all(map(np.array_equal, arguments, case.values())):
        problem = _(
            "Your function alters its arguments, which would spoil its caller's data. Work on a "
            "copy: np.sort(x) makes one, and x.sort() does not."
        )
    elif value is not ... and not isinstance(value, float):
        problem = _("Your function returns a {kind}. Return one number.")
    else:
        return value
    raise Unreadable(problem.format(case=_shown(case), kind=type(value).__name__))


def _shown(case: Case) -> str:
    return ", ".join(
        f"{name}=np.array({value.tolist()})" if np.ndim(value) else f"{name}={value}"
        for name, value in case.items()
    )
