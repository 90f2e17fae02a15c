"""Read answers as people type them. What can't be read raises Unreadable, which says why."""

import math
import re
from decimal import Decimal
from difflib import get_close_matches
from numbers import Real
from reprlib import repr as briefly
from typing import Any, NamedTuple

import numpy as np

from ..confusion import ConfusionMatrix
from ..formulas import CELLS
from ..language import _
from .arithmetic import NUMBER, calculate
from .replies import Unreadable

# These are understood whichever language is set.
UNDEFINED = ("undefined", "not defined", "nan", "无定义", "未定义", "没有定义", "无意义", "不存在")
YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "t", "right", "是", "是的", "对", "对的", "正确", "真"), "true"),
    **dict.fromkeys(("no", "n", "f", "wrong", "否", "不是", "错", "不对", "错误", "假"), "false"),
}
# A Chinese keyboard types full-width forms of the ASCII signs.
SIGNS = {0xFF01 + i: 0x21 + i for i in range(94)} | str.maketrans("。、×÷−–≈\u3000“”", '.,*/--= ""')
EXACT = 15  # decimal places


class Typed(NamedTuple):
    """A number, and how many decimal places it was given to."""

    value: float
    places: int


def is_blank(answer: object) -> bool:
    if isinstance(answer, list | tuple):
        return len(answer) > 0 and all(map(is_blank, answer))
    if isinstance(answer, dict):
        return is_blank(list(answer.values()))
    return answer is ... or answer is None or (isinstance(answer, str) and not answer.strip(" .…"))


def number(answer: object) -> Typed:
    if isinstance(answer, list | tuple | np.ndarray):
        if len(values := several(answer)) == 1:
            return number(values[0])
        raise Unreadable(
            _(
                "The answer is one number, but this is several. In Python a comma separates "
                "values, so leave commas out of a number: write 1250 or 0.25."
            )
        )
    if isinstance(answer, bool | np.bool_) or not isinstance(answer, Real | Decimal | str):
        problem = _("The answer is one number, but this is a {kind}.")
        raise Unreadable(problem.format(kind=type(answer).__name__))
    if isinstance(answer, int) and abs(answer) > 1e100:
        raise Unreadable(_("That number is far too large."))
    text = (
        _plain(answer).strip("$£€¥ ").rstrip("人个位名张封笔例次元层")
    )  # Chinese counts with a unit
    if (
        get_close_matches(text, ["undefined"], cutoff=0.8)
        and text.strip(".\"'") != "undefined"
        and "=" not in text
    ):
        raise Unreadable(_('Did you mean "undefined"? Check the spelling.'))
    try:
        first, *rest = map(_side, text.lstrip("=±").split("="))
    except ValueError:
        problem = _(
            "{answer} can't be read. Type a number or some arithmetic, such as 12, 0.125, 1/8 or "
            '"12.5%". Where there is no value, type "undefined".'
        )
        raise Unreadable(problem.format(answer=briefly(answer))) from None
    for side in rest:  # as in 66/89 = 0.74
        rounding = 0.5 * 10.0**-side.places if side.places > 1 else 0
        if not np.isclose(first.value, side.value, 1e-9, rounding, equal_nan=True):
            raise Unreadable(_("The two sides of your = are not equal. Work it out again."))
    return first


def _side(text: str) -> Typed:
    if text.strip(" .\"'") in UNDEFINED:
        return Typed(math.nan, 0)
    text = re.sub(r" (out of|of|in) ", "/", text).replace("x", "*")
    # A comma before exactly three digits groups thousands; any other is a decimal comma.
    grouped = r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?!\d)"
    text = re.sub(grouped, lambda match: match[0].replace(",", ""), text).replace(",", ".")
    return Typed(calculate(text), _places(text))


def _places(text: str) -> int:
    lone = re.fullmatch(rf" *[-+]?({NUMBER}) *(%?) *", text)
    if not lone or "e" in text:
        return EXACT
    return min(EXACT, len(lone[1].partition(".")[2]) + 2 * len(lone[2]))


def several(answer: object, length: int | None = None, example: str = "[1, 2, 3]") -> list[object]:
    """The items of a list, tuple or array, or of text with commas between them."""
    if isinstance(answer, str):
        answer = re.sub(r"^[(\[](.*)[)\]]$", r"\1", _plain(answer)).split(",")
    if isinstance(answer, np.ndarray):
        answer = list(answer.ravel())
    if isinstance(answer, list) and len(answer) == 1 and isinstance(answer[0], list):
        answer = answer[0]  # one pair of brackets too many
    if not isinstance(answer, list | tuple) or length not in (None, len(answer)) or not answer:
        problem = _("The answer is several values in brackets, like {example}.")
        raise Unreadable(problem.format(example=example))
    if any(map(is_blank, answer)):
        raise Unreadable(_("Part of your answer is still missing. Fill in every place."))
    return list(answer)


def matrix(answer: object) -> ConfusionMatrix:
    if isinstance(answer, ConfusionMatrix):
        return answer
    if isinstance(answer, dict):
        by_cell = {str(key).lower(): count for key, count in answer.items()}
        answer = [by_cell[cell] for cell in CELLS if cell in by_cell]
    counts: list[Any] = [number(count).value for count in several(answer, 4, "(tp, fp, fn, tn)")]
    try:
        return ConfusionMatrix(**dict(zip(CELLS, counts, strict=True)))
    except ValueError as error:
        raise Unreadable(str(error)) from None


def letter(answer: object) -> str:
    """A choice, without spaces, brackets or capitals."""
    if isinstance(answer, list | tuple) and len(answer) == 1:
        answer = answer[0]
    if isinstance(answer, int) and abs(answer) > 1e100:
        return ""  # too long to write out
    text = _plain(answer).removeprefix("选").strip(" \t\n()\"'").rstrip(".)")
    return f"{float(text):.12g}" if re.fullmatch(NUMBER, text) else text


def flag(answer: object) -> bool:
    """A label typed as 0, 1, False or True."""
    text = letter(answer)
    if text not in ("0", "1", "false", "true"):
        raise Unreadable(_("Each label is 1 or 0."))
    return text in ("1", "true")


def _plain(answer: object) -> str:
    return str(answer).translate(SIGNS).lower().strip()
