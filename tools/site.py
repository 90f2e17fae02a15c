"""Build the book, in every language. --language chooses the one on its front page."""

import argparse

from .publishing.book import build_site
from .publishing.commands import arguments

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-solutions", action="store_true")
    given = arguments(parser, "site", per_language=False)
    build_site(given.folder, not given.no_solutions, given.language)
    print(f"The book is in {given.folder}. Open its index.html, or run: make serve")
