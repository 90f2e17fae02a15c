"""The labels, scores and numbers that users pass in, checked and turned into arrays."""

import math
import warnings
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .language import _, sentences

Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

LARGEST = 1e50  # of a count, a price or a weight, so that no formula overflows


class Classes(NamedTuple):
    """For each column of labels, which cases are positive; and what the classes are called."""

    flags: list[Flags]
    positive_name: str
    negative_name: str


def checked_labels(columns: dict[str, ArrayLike], positive: object) -> Classes:
    """Split one or more columns of labels, which share their two classes, at `positive`."""
    arrays, found = label_columns(columns)
    if len(found) > 2:
        problem = _("There must be two classes, but the labels are {labels}.")
        advice = _("Mend the stray label. For more classes, use mm.MulticlassMatrix.from_labels.")
        if look_like_scores(found):
            advice = _("These look like scores: use mm.Scores(y_true, y_score), the labels first.")
        elif len(arrays) > 1 and all(len(_distinct(a, n)) <= 2 for n, a in arrays.items()):
            raise two_codings(arrays)
        raise ValueError(sentences(problem.format(labels=listing(found)), advice))

    if positive is None:
        if not all(label in (0, 1) for label in found):
            problem = _(
                "The labels are {labels}. Say with positive= which one is the positive class, "
                "the one that you are looking for."
            )
            raise ValueError(problem.format(labels=listing(found)))
        return Classes([array == 1 for array in arrays.values()], "positive", "negative")

    others = [label for label in found if label != positive]
    if len(others) == 2 or (others and _near_miss(others[0], positive) and positive not in found):
        problem = _("positive={positive!r} is not a label here. Choose from {labels}.")
        raise ValueError(problem.format(positive=positive, labels=listing(found)))
    flags = [np.asarray(array == positive) for array in arrays.values()]
    other = str(others[0]) if others else _("not {name}").format(name=positive)
    return Classes(flags, str(positive), other)


def label_columns(columns: dict[str, ArrayLike]) -> tuple[dict[str, NDArray[Any]], list[Any]]:
    """The columns as arrays with no label missing, and the different labels in them."""
    arrays = {name: _column(values, name) for name, values in columns.items()}
    each = [_distinct(array, name) for name, array in arrays.items()]
    if len({all(isinstance(label, str) for label in labels) for labels in each}) > 1:
        raise two_codings(arrays)
    return arrays, list(dict.fromkeys(label for labels in each for label in labels))


def two_codings(arrays: dict[str, NDArray[Any]]) -> ValueError:
    holds = _("{name} holds {labels}.")
    each = [holds.format(name=n, labels=listing(_distinct(a, n))) for n, a in arrays.items()]
    return ValueError(sentences(*each, _("Write the classes in the same way in both.")))


def look_like_scores(labels: list[Any]) -> bool:
    return any(isinstance(label, float) and not label.is_integer() for label in labels)


def listing(labels: list[Any]) -> str:
    return ", ".join(map(repr, labels[:6])) + (", ..." if len(labels) > 6 else "")


def checked_scores(y_score: ArrayLike) -> NDArray[np.floating[Any]]:
    """The scores, every one of them finite, as floats of the precision that they came in."""
    scores = values = _column(y_score, "y_score")
    if values.dtype.kind not in "biuf":
        scores = np.array([_float_or_nan(value) for value in values.tolist()])
    elif values.dtype not in (np.float16, np.float32, np.float64):
        scores = values.astype(np.float64)
    finite = np.isfinite(scores)
    if not finite.all():
        problem = _(
            "y_score has {value!r} at position {position} (counting from 0). Every score must be "
            "a finite number: mend that case, or remove it and its label."
        )
        position = int(finite.argmin())
        raise ValueError(problem.format(value=values.item(position), position=position))
    return scores


def require_paired(**columns: Any) -> None:
    """Two columns go together by position, so they must be equally long."""
    (first, a), (second, b) = columns.items()
    if len(a) != len(b):
        problem = _(
            "The lengths differ: {first} has {a:,} and {second} has {b:,}. Give one of each for "
            "every case."
        )
        raise ValueError(problem.format(first=first, a=len(a), second=second, b=len(b)))
    are_pandas = hasattr(a, "iloc") and hasattr(b, "iloc")
    if are_pandas and not a.index.equals(b.index) and set(a.index) == set(b.index):
        problem = _(
            "{first} and {second} have the same index in two different orders. They are paired "
            "by position, not by index. If that is not what you mean, use .sort_index() on both."
        )
        warnings.warn(problem.format(first=first, second=second), stacklevel=3)


def checked_number(value: Any, name: str, low: float = -math.inf, high: float = math.inf) -> float:
    """`value` as a float from `low` to `high`."""
    if getattr(value, "shape", None) == ():  # an array or a tensor of one number
        value = value.item()
    number = _float_or_nan(value) if isinstance(value, Real) else math.nan
    if math.isnan(number):
        problem = _("{name} must be a number, not {value!r:.40}.")
    elif number < 0 == low:
        problem = _("{name} cannot be negative, but it is {value}.")
    elif not low <= number <= high:
        problem = _("{name} must be between {low:,.10g} and {high:,.10g}, not {value}.")
    else:
        return number
    raise ValueError(problem.format(name=name, value=value, low=low, high=high))


def checked_amount(value: object, name: str) -> float:
    """A price or a weight."""
    return checked_number(value, name, 0, LARGEST)


def checked_count(value: Any, name: str, low: int = 0, high: float = LARGEST) -> int:
    if not checked_number(value, name, low, high).is_integer():
        problem = _("{name} is a count, so it must be a whole number, not {value}.")
        raise ValueError(problem.format(name=name, value=value))
    return int(value)


def _column(values: ArrayLike, name: str) -> NDArray[Any]:
    if np.ma.is_masked(values):
        values = np.ma.asarray(values).tolist()  # masked entries become None, not hidden numbers
    try:
        array = np.asarray(values)
    except (ValueError, TypeError, RuntimeError) as error:
        problem = _(
            "{name} must be a flat list, with one value for each case. If it is a tensor, pass "
            "{name}.detach().float().cpu().numpy()."
        )
        raise ValueError(problem.format(name=name)) from error
    if array.dtype.kind == "U" and not isinstance(values, np.ndarray):
        array = np.asarray(values, dtype=object)  # or a NaN among words would become "nan"
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim == 2 and array.shape[1] == 2:
        problem = _(
            "{name} has two columns. If it came from predict_proba, keep the positive class's "
            "column: {name}[:, 1]."
        )
    elif array.ndim != 1:
        problem = _("{name} must be a list or array with one value for each case, not {given}.")
    elif array.size == 0:
        problem = _("{name} is empty: there are no cases to count.")
    else:
        return array
    given = f"{type(values).__name__} {array.shape or ''}".strip()
    raise ValueError(problem.format(name=name, given=given))


def _distinct(labels: NDArray[Any], name: str) -> list[object]:
    """The different labels, in order of appearance."""
    if labels.dtype != object:
        # Two comparisons settle the usual case far faster than sorting or hashing would.
        is_first = labels == labels[0]
        second = labels[is_first.argmin()]
        if (is_first | (labels == second)).all():
            labels = np.array([labels[0], second]) if "" not in (labels[0], second) else labels
    as_list = labels.tolist()
    found = list(dict.fromkeys(as_list))
    if any(map(_is_missing, found)):
        problem = _(
            "{name} has a missing label at position {position} (counting from 0). Fill it in, or "
            "remove that case."
        )
        position = next(i for i, label in enumerate(as_list) if _is_missing(label))
        raise ValueError(problem.format(name=name, position=position))
    return found


def _is_missing(label: object) -> bool:
    # NaN is not equal to itself, and pandas' NA answers neither yes nor no.
    equals_itself: object = label == label
    is_a_value = isinstance(equals_itself, bool | np.bool_) and equals_itself
    return label is None or not is_a_value or label == ""


def _near_miss(label: object, positive: object) -> bool:
    return str(label).strip().casefold() == str(positive).strip().casefold()


def _float_or_nan(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan
