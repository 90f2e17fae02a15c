"""What the commands that build an edition share."""

import argparse
from pathlib import Path

import mlmetrics_edu as mm
from mlmetrics_edu.language import languages

from .notebooks import ROOT


def arguments(
    parser: argparse.ArgumentParser, name: str, per_language: bool = True
) -> argparse.Namespace:
    """Adds the folder and the language to a command's own options, and sets that language."""
    parser.add_argument(
        "folder", nargs="?", type=Path, help=f"where to write; build/{name} by default"
    )
    parser.add_argument("--language", default="en", choices=languages())
    given = parser.parse_args()
    inner = given.language if per_language and given.language != "en" else ""
    given.folder = given.folder or ROOT / "build" / name / inner
    given.folder.mkdir(parents=True, exist_ok=True)
    mm.set_language(given.language)
    return given
