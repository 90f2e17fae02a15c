"""Time the explorers and the chapters in real JupyterLab, beside `interact`."""

import sys
import time
from statistics import median

from playwright.sync_api import Browser, Locator, Page

from .browser import CHROMIUM, Lab, Server, chromium, jupyterlab, notebook_of
from .notebooks import CHAPTERS, read
from .slow_network import delayed

SETUP = """
import matplotlib.pyplot as plt, mlmetrics_edu as mm
from ipywidgets import interact
from sklearn import metrics
emails = mm.datasets.spam()
"""
# The usual way to show the threshold explorer's three panels.
BASELINE = """
@interact(threshold=(0.0, 1.0, 0.01))
def redraw(threshold=0.5):
    y, score = emails.y_true, emails.y_score
    figure, (left, middle, right) = plt.subplots(1, 3, figsize=(11.1, 4.1), layout="constrained")
    left.hist([score[y], score[~y]], bins=25, histtype="stepfilled", alpha=0.6)
    left.axvline(threshold)
    calls = score >= threshold
    metrics.ConfusionMatrixDisplay.from_predictions(y, calls, ax=middle, colorbar=False)
    metrics.RocCurveDisplay.from_predictions(y, score, ax=right)
    tpr, tnr = metrics.recall_score(y, calls), metrics.recall_score(~y, ~calls)
    right.plot(1 - tnr, tpr, "o")
    plt.show()
"""
EXPLORERS = [
    'mm.explore_threshold(emails, 0.5, curve="roc")',
    "mm.explore_threshold(mm.datasets.patients())",
    "mm.explore_metrics(mm.datasets.child_vs_other())",
    "mm.explore_costs(emails)",
    'mm.explore_beta({"A": (0.6, 0.6), "B": (0.5, 0.7)})',
    "mm.explore_roc_steps(mm.datasets.patients())",
    "mm.explore_separation()",
    "mm.explore_prevalence()",
    "mm.explore_sample_size()",
]
# From the next key press until the picture has changed and the browser has painted it.
STOPWATCH = """cell => { window.elapsed = new Promise(resolve => {
  const picture = () => cell.querySelector(".mm-frame, .jp-RenderedImage img");
  const shown = () => picture()?.src ?? picture()?.innerHTML;
  const before = shown();
  addEventListener("keydown", ({timeStamp}) => requestAnimationFrame(function look() {
    if (!picture() || shown() == before || picture().complete === false)
      return requestAnimationFrame(look);
    const afterPaint = new MessageChannel();
    afterPaint.port1.onmessage = () => resolve(performance.now() - timeStamp);
    afterPaint.port2.postMessage(null);
  }), {once: true, capture: true});
})}"""
ONE_CORE = "import psutil; getattr(psutil.Process(), 'cpu_affinity', list)([0])"
PEAK_MEMORY = """
import resource, sys
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(round(peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)))
"""


def timed_key(page: Page, cell: Locator, key: str) -> float:
    cell.evaluate(STOPWATCH)
    page.keyboard.press(key)
    elapsed = float(page.evaluate("elapsed"))
    page.wait_for_timeout(250)
    return elapsed


def move_time(lab: Lab, index: int, slider: str) -> float:
    cell = lab.run(index)
    cell.locator(".mm-panels, .jp-RenderedImage img").wait_for()
    cell.locator(slider).focus()
    return median(timed_key(lab.page, cell, key) for key in ["ArrowRight", "ArrowLeft"] * 15)


def sliders(browser: Browser, server: Server, title: str, with_start_up: bool) -> None:
    page = browser.new_page(viewport={"width": 1400, "height": 900})
    received: list[int] = []
    page.on("websocket", lambda ws: ws.on("framereceived", lambda data: received.append(len(data))))
    lab = Lab(page, server, notebook_of(SETUP, BASELINE, *EXPLORERS))
    lab.run(0)
    theirs, ours = move_time(lab, 1, ".noUi-handle"), move_time(lab, 2, "input[type=range]")
    print(f"{title}: knob {ours:.1f} ms, interact {theirs:.0f} ms, {theirs / ours:.0f} times")
    for index, source in enumerate(EXPLORERS if with_start_up else [], 2):
        times = []
        for _ in range(3):
            cell = lab.select(index)
            lab.command("notebook:clear-cell-output")
            cell.focus()
            received.clear()
            times.append(timed_key(page, cell, "Control+Enter"))
        took, size = median(times), sum(received) / 1e3
        print(f"  appears in {took:4.0f} ms, {took / theirs:.1f} redraws, {size:3.0f} kB: {source}")
    lab.close()


def chapters(browser: Browser, server: Server) -> None:
    print("Run All, with the kernel on one core")
    for chapter in CHAPTERS:
        notebook = read(chapter)
        first, last = notebook_of(ONE_CORE, PEAK_MEMORY).cells
        notebook.cells = [first, *notebook.cells, last]
        lab = Lab(browser.new_page(), server, notebook)
        start = time.perf_counter()
        lab.command("notebook:run-all-cells")
        took = time.perf_counter() - start
        memory = lab.select(len(notebook.cells) - 1).locator(".jp-RenderedText").inner_text()
        print(f"  {took:4.1f} s, peak {memory.strip()} MB: {chapter.stem}")
        lab.close()


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit("Install Chromium, or set CHROMIUM to its path.")
    with jupyterlab() as server, chromium() as browser:
        sliders(browser, server, "Key press to repaint", with_start_up=True)
        with delayed(server.port, 0.1) as port:
            sliders(browser, server._replace(port=port), "With 100 ms of delay", False)
        chapters(browser, server)
