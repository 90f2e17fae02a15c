"""Write the student notebooks, the solved notebooks, and a worksheet with its answer key."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from .publishing.commands import arguments
from .publishing.editions import remove_solutions, solve, write_unless_edited
from .publishing.notebooks import CHAPTERS, read, run
from .publishing.worksheet import answer_key, sheet, worksheets


def write_handouts(folder: Path, seed: int, language: str = "en") -> None:
    (folder / f"worksheet_{seed}.html").write_text(worksheets([sheet(seed)]), "utf-8")
    (folder / f"answer_key_{seed}.html").write_text(answer_key(sheet(seed)), "utf-8")
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(partial(_write_chapter, folder, language), CHAPTERS))


def _write_chapter(folder: Path, language: str, chapter: Path) -> None:
    for_students, solved = read(chapter, language), read(chapter, language)
    remove_solutions(for_students)
    write_unless_edited(for_students, folder / "students" / chapter.name)
    solve(solved)
    run(solved)
    write_unless_edited(solved, folder / "solved" / chapter.name)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="a whole number: the version")
    given = arguments(parser, "handouts")
    write_handouts(given.folder, given.seed, given.language)
    print(f"The handouts are in {given.folder}.")
