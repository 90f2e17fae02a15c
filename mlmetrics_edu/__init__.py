"""The helper package of a course on how to judge a classifier. Import it as `mm`."""

from importlib import import_module
from typing import TYPE_CHECKING

from . import datasets
from .confusion import ConfusionMatrix
from .exercises.checker import check, load_exercises, progress
from .formulas import f_score
from .language import set_language
from .multiclass import MulticlassMatrix
from .scores import Scores, compare_auc

# What draws or reads files needs more than NumPy, so it loads on first use. Editors read these.
if TYPE_CHECKING:
    from .exercises.drill import practice
    from .explorers.calibration import explore_calibration
    from .explorers.classes import explore_classes
    from .explorers.game import radar_game
    from .explorers.metrics import explore_beta, explore_metrics
    from .explorers.simulated import explore_prevalence, explore_sample_size, explore_separation
    from .explorers.threshold import explore_costs, explore_roc_steps, explore_threshold
    from .explorers.upload import upload_form
    from .plots.calibration import plot_calibration
    from .plots.cases import plot_cases
    from .plots.costs import plot_costs
    from .plots.curves import plot_precision_recall, plot_roc
    from .plots.f_scores import plot_f_scores
    from .plots.intervals import plot_intervals
    from .plots.matrix import plot_confusion_matrix
    from .plots.population import plot_population
    from .reading import read_scores
    from .reporting import report

_LATE = {
    "exercises.drill": ["practice"],
    "explorers.calibration": ["explore_calibration"],
    "explorers.classes": ["explore_classes"],
    "explorers.game": ["radar_game"],
    "explorers.metrics": ["explore_beta", "explore_metrics"],
    "explorers.simulated": ["explore_prevalence", "explore_sample_size", "explore_separation"],
    "explorers.threshold": ["explore_costs", "explore_roc_steps", "explore_threshold"],
    "explorers.upload": ["upload_form"],
    "plots.calibration": ["plot_calibration"],
    "plots.cases": ["plot_cases"],
    "plots.costs": ["plot_costs"],
    "plots.curves": ["plot_precision_recall", "plot_roc"],
    "plots.f_scores": ["plot_f_scores"],
    "plots.intervals": ["plot_intervals"],
    "plots.matrix": ["plot_confusion_matrix"],
    "plots.population": ["plot_population"],
    "reading": ["read_scores"],
    "reporting": ["report"],
}

__all__ = [
    "ConfusionMatrix", "MulticlassMatrix", "Scores", "check", "compare_auc", "datasets",
    "explore_beta", "explore_calibration", "explore_classes", "explore_costs", "explore_metrics",
    "explore_prevalence", "explore_roc_steps", "explore_sample_size", "explore_separation",
    "explore_threshold", "f_score", "load_exercises", "plot_calibration", "plot_cases",
    "plot_confusion_matrix", "plot_costs", "plot_f_scores", "plot_intervals", "plot_population",
    "plot_precision_recall", "plot_roc", "practice", "progress", "radar_game", "read_scores",
    "report", "set_language", "upload_form",
]  # fmt: skip


def __getattr__(name: str) -> object:
    for module, names in _LATE.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    if name in ("explorers", "plots", "reading", "reporting"):
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
