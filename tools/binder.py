"""Write a copy of the course with no solutions and no history, to push for Binder."""

import argparse
import shutil
from pathlib import Path

from mlmetrics_edu.language import languages

from .publishing.commands import arguments
from .publishing.editions import remove_solutions, write_unless_edited
from .publishing.notebooks import CHAPTERS, ROOT, in_language, read

README = "# Is this classifier any good?\n\nThe student edition. Start in [notebooks](notebooks).\n"


def write_student_course(folder: Path) -> None:
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(
        ROOT / "mlmetrics_edu", folder / "mlmetrics_edu", ignore=ignore, dirs_exist_ok=True
    )
    for name in ("pyproject.toml", "environment.yml", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    if not (folder / "README.md").exists():
        (folder / "README.md").write_text(README, "utf-8")
    for language in languages():
        for chapter in CHAPTERS:
            remove_solutions(notebook := read(chapter, language))
            write_unless_edited(notebook, folder / in_language(chapter, language).relative_to(ROOT))


if __name__ == "__main__":
    given = arguments(argparse.ArgumentParser(description=__doc__), "binder", per_language=False)
    write_student_course(given.folder)
    print(f"The student edition is in {given.folder}. The teacher's guide says how to push it.")
