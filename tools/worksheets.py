"""Write a different worksheet for every student, and one table of keys."""

import argparse
import secrets

from .publishing.commands import arguments
from .publishing.worksheet import sheet, table_of_keys, version, worksheets

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--copies", type=int, default=120, help="from 1 to 5,000")
    parser.add_argument("--seed", default=secrets.token_hex(6), help="repeats an earlier set")
    given = arguments(parser, "worksheets")
    if not 1 <= given.copies <= 5000:
        parser.error("Ask for 1 to 5,000 copies.")
    sheets = [sheet(f"{given.seed}/{number}") for number in range(given.copies)]
    # Each set has names of its own, so that the keys to sheets already printed are never lost.
    paths = [given.folder / f"{kind}_{version(sheets[0])}.html" for kind in ("sheets", "keys")]
    paths[0].write_text(worksheets(sheets, numbered=True), "utf-8")
    paths[1].write_text(table_of_keys(sheets, given.seed), "utf-8")
    print(f"Print {paths[0]}, and keep {paths[1]}.")
