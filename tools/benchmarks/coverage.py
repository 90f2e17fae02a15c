"""How often each 95% interval for the AUC holds the truth, in simulated bell-curve tests."""

import warnings
from collections import Counter
from contextlib import suppress
from statistics import NormalDist

import numpy as np

import mlmetrics_edu as mm
from mlmetrics_edu.intervals import delong_is_too_narrow

TESTS = 2000
# Positives, negatives and the true AUC.
WORLDS = [(10, 200, 0.95), (10, 200, 0.7), (30, 30, 0.94), (30, 200, 0.8), (100, 100, 0.9),
          (100, 1000, 0.99), (300, 700, 0.8)]  # fmt: skip


def coverage(positives: int, negatives: int, auc: float) -> Counter[str]:
    dice, held = np.random.RandomState(0), Counter[str]()
    y_true = np.arange(positives + negatives) < positives
    signal = y_true * 2**0.5 * NormalDist().inv_cdf(auc)
    for _ in range(TESTS):
        noise, other = dice.normal(size=(2, len(y_true)))
        scores = mm.Scores(y_true, signal + noise)
        equally_good = mm.Scores(y_true, signal + 0.6 * noise + 0.8 * other)
        newcombe, delong, gap = scores.auc_interval(method="newcombe"), (1.0, 1.0), (0.0, 0.0)
        with suppress(ValueError):  # at an AUC of 1, DeLong's interval has no width
            delong, gap = scores.auc_interval(), mm.compare_auc(scores, equally_good).interval
        warned = delong_is_too_narrow(scores.auc, positives, negatives)
        found = {"DeLong": delong, "Newcombe": newcombe, "report": newcombe if warned else delong}
        held.update({name: low <= auc <= high for name, (low, high) in found.items()})
        held.update({"warned": warned, "paired": gap[0] <= 0 <= gap[1]})
    return held


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print(f"Coverage in {TESTS:,} tests")
    for world in WORLDS:
        print(f"  {world}:", *(f"{name} {n / TESTS:.0%}" for name, n in coverage(*world).items()))
