"""Build a deck for each chapter and each lecture, and a PDF of each if Chromium is present."""

import argparse

from .publishing.commands import arguments
from .publishing.slides import build_slides, print_slides

if __name__ == "__main__":
    given = arguments(argparse.ArgumentParser(description=__doc__), "slides")
    print_slides(build_slides(given.folder, given.language))
    print(f"The slides are in {given.folder}.")
