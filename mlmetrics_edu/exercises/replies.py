"""What the checker says back."""

from dataclasses import dataclass
from typing import Literal

from ..language import N_, _, sentences
from ..language.wording import as_html

Status = Literal["unattempted", "wrong", "correct"]

HEADINGS = {
    "unattempted": N_("Not attempted yet."),
    "wrong": N_("Not right yet."),
    "correct": N_("Correct."),
}
COLOURS = {"unattempted": "#888888", "wrong": "#d55e00", "correct": "#009e73"}


@dataclass(frozen=True, repr=False)
class Result:
    """True only for a correct answer. `mistake` is the id of the mistake, if it is a known one."""

    status: Status
    message: str
    mistake: str | None = None

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return sentences(_(HEADINGS[self.status]), self.message)

    def _repr_html_(self) -> str:
        style = f"border-left:5px solid {COLOURS[self.status]};padding:.3em .8em;max-width:50em"
        words = f"<b>{_(HEADINGS[self.status])}</b> {as_html(self.message)}"
        return f'<div style="{style};line-height:1.45">{words}</div>'


class Unreadable(ValueError):
    """The answer is not of the kind asked for. Any other error is the author's, and is raised."""


def correct(*words: str) -> Result:
    return Result("correct", sentences(*words))


def wrong(*words: str, mistake: str | None = None) -> Result:
    return Result("wrong", sentences(*words), mistake)


def unattempted() -> Result:
    return Result("unattempted", _("Put your answer in place of the three dots."))
