"""What the book downloads, and how soon it replies."""

import gzip
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

from ..browser import chromium, served
from ..publishing.book import build_site

PAGE = "notebooks/02_child_vs_other.html"
ANSWERS = {
    "precision_by_hand": "390/600",
    "child_threshold": "0.2",
    "recall": "def recall(tp, fp, fn, tn):\n    return tp / (tp + fp)",
}
REPLY_TIME = """(form) => new Promise((resolve) => {
  const [status, start] = [form.querySelector("[role=status]"), performance.now()];
  form.requestSubmit();
  new MutationObserver(() => status.className && resolve(performance.now() - start))
    .observe(status, {childList: true});
})"""


def reply_time(page: Page, id: str) -> float:
    form = page.locator(f'[data-exercise="{id}"]')
    form.get_by_role("textbox").fill(ANSWERS[id])
    return float(form.evaluate(REPLY_TIME))


if __name__ == "__main__":
    with TemporaryDirectory() as temporary, chromium() as browser:
        build_site(site := Path(temporary))
        python = [*site.glob("static/pyodide*/*"), *site.glob("static/course-*")]
        for title, paths in (("Python", python), ("Chapter 2's page", [site / PAGE])):
            sizes = [(len(data := path.read_bytes()), len(gzip.compress(data))) for path in paths]
            plain, packed = (sum(each) / 1e6 for each in zip(*sizes, strict=True))
            print(f"{title}: {plain:.2f} MB, or {packed:.2f} MB from a server that compresses")
        with served(site) as address:
            page = browser.new_page()
            for visit in ("first visit", "cached"):
                start = time.perf_counter()
                page.goto(f"{address}/{PAGE}")
                reply_time(page, "precision_by_hand")
                print(f"First reply, {visit}: {time.perf_counter() - start:.1f} s")
            for id in ANSWERS:
                times = [reply_time(page, id) for _ in range(10)]
                print(f"  {id}: median {median(times):.0f} ms, slowest {max(times):.0f} ms")
