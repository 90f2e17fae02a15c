"""Write the choices and many numeric variants as Moodle XML."""

import argparse
import secrets
import sys
from pathlib import Path

from .publishing.commands import arguments
from .publishing.moodle import quiz_xml

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default=secrets.token_hex(6), help="repeats the variants")
    parser.add_argument("--exercises", type=Path, action="append", default=[], help="a TOML file")
    given = arguments(parser, "quiz")
    try:
        (given.folder / "moodle.xml").write_bytes(
            quiz_xml(given.language, given.seed, given.exercises)
        )
    except ValueError as fault:
        sys.exit(str(fault))
    print(f"Import {given.folder / 'moodle.xml'} into Moodle's question bank.")
