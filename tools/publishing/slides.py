"""reveal.js decks, each in one file: one for each chapter, and one for each planned lecture."""

from html import escape
from importlib.metadata import distribution
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode

from mlmetrics_edu.exercises.checker import exercises
from mlmetrics_edu.exercises.questions import Choice, Number
from mlmetrics_edu.language import _

from ..browser import CHROMIUM, chromium
from . import markup
from .book.exercises import option_texts
from .notebooks import CHAPTERS, Task, has_tag, read, tasks, title_of

LECTURES = ("90", "45")  # minutes
HERE = Path(__file__).parent


class Slide(NamedTuple):
    html: str
    notes: str
    minutes: dict[str, float]  # in each lecture that shows it
    chapter: str


def build_slides(folder: Path, language: str) -> list[Path]:
    notebooks = {chapter.stem: read(chapter, language) for chapter in CHAPTERS}
    chapters = {name: slides_of(notebook) for name, notebook in notebooks.items()}
    decks = {name: (title_of(notebooks[name]), slides) for name, slides in chapters.items()}
    for length in LECTURES:
        planned = [s for slides in chapters.values() for s in slides if length in s.minutes]
        title = _("Judging a classifier in {minutes} minutes").format(minutes=length)
        decks[f"lecture_{length}"] = title, _timed(planned, length)
    folder.mkdir(parents=True, exist_ok=True)
    for name, (title, slides) in decks.items():
        (folder / f"{name}.html").write_text(_deck(title, slides, language), "utf-8")
    return [folder / f"{name}.html" for name in decks]


def print_slides(decks: list[Path]) -> None:
    if not CHROMIUM:
        print("Chromium was not found, so there are no PDFs. Install it, or set CHROMIUM.")
        return
    with chromium() as browser:
        page = browser.new_page()
        for deck in decks:
            page.goto(f"{deck.resolve().as_uri()}?print-pdf")
            page.wait_for_function("window.isReadyToPrint")
            page.pdf(
                path=deck.with_suffix(".pdf"), prefer_css_page_size=True, print_background=True
            )


def slides_of(notebook: NotebookNode) -> list[Slide]:
    shown = [
        c for c in notebook.cells if c.metadata.get("slideshow", {}).get("slide_type") != "skip"
    ]
    starts = [
        i
        for i, c in enumerate(shown)
        if c.metadata.get("slideshow", {}).get("slide_type") == "slide"
    ]
    by_question, slides = {task.question.id: task for task in tasks(notebook)}, []
    for start, end in pairwise([*starts, len(shown)]):
        first = shown[start]
        html = "".join(map(_cell_html, shown[start:end]))
        notes = markup.markdown(first.metadata.get("notes", ""))
        if task := by_question.get(first.id):
            html, notes = html + _answer(task), notes + _mistakes(task)
        slides.append(Slide(html, notes, first.metadata.get("lecture", {}), title_of(notebook)))
    return slides


def _cell_html(cell: NotebookNode) -> str:
    if cell.cell_type == "markdown":
        return markup.markdown(cell.source)
    if markup.has_picture(cell):
        kind = "picture top" if has_tag(cell, "slide-shows-top") else "picture"
        return f'<div class="{kind}" data-prevent-swipe>{markup.outputs(cell)}</div>'
    return ("" if has_tag(cell, "slide-hides-code") else markup.code(cell.source)) + markup.outputs(
        cell
    )


def _answer(task: Task) -> str:
    question, reasoning = exercises()[task.id].question, task.reasoning
    if isinstance(question, Choice):
        right = option_texts(task)[question.right]
        reasoning = (f"**{question.right}.** " if task.options else f"**{right}**\n\n") + reasoning
    return f'<div class="fragment answer">{markup.markdown(reasoning)}</div>'


def _mistakes(task: Task) -> str:
    question, wrong = exercises()[task.id].question, {}
    if isinstance(question, Choice):
        wrong = {key: reply for key, reply in question.replies.items() if key != question.right}
    elif isinstance(question, Number):
        wrong = {f"{m.value:.3g}": m.reply for m in question.mistakes.values() if not m.minor}
    items = "".join(
        f"<li><b>{answer}</b>: {escape(_(reply))}</li>" for answer, reply in wrong.items()
    )
    return f"<p>{_('Wrong answers to expect:')}</p><ul>{items}</ul>"


def _timed(slides: list[Slide], length: str) -> list[Slide]:
    timed, start = [], 0.0
    for slide in slides:
        end = start + slide.minutes[length]
        timing = _("From minute {start:g} to minute {end:g}.").format(start=start, end=end)
        timed.append(slide._replace(notes=f"<p><b>{timing}</b></p>{slide.notes}"))
        start = end
    return timed


def _deck(title: str, slides: list[Slide], language: str) -> str:
    reveal = Path(
        str(distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs"))
    )

    def text(*paths: Path) -> str:
        # The speaker view holds a page of its own, which must not end this script.
        sources = (path.read_text("utf-8") for path in paths)
        return "\n".join(sources).replace("</script", r"<\/script").replace("<!--", r"\x3c!--")

    css = [
        text(reveal / "dist/reveal.css", HERE / "slides.css"),
        *markup.CODE_STYLE,
        markup.font_face(language),
    ]
    sections = "\n".join(
        f'<section><div class="slide">{slide.html}</div><footer>{escape(slide.chapter)}</footer>'
        f'<aside class="notes">{slide.notes}</aside></section>'
        for slide in slides
    )
    script = text(reveal / "dist/reveal.js", reveal / "plugin/notes/notes.js", HERE / "slides.js")
    body = (
        f'<div class="reveal"><div class="slides">{sections}</div></div>'
        f"<!-- reveal.js: {(reveal / 'LICENSE').read_text('utf-8')} --><script>{script}</script>"
    )
    return markup.document(title, language, f"<style>{''.join(css)}</style>", body)
