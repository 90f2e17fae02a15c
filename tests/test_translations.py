"""Each translation keeps step with the English."""

import gettext
import re
import subprocess
import sys

import pytest

import mlmetrics_edu as mm
from mlmetrics_edu.language import FOLDER
from tools.publishing import catalogues
from tools.publishing.notebooks import CHAPTERS, ROOT, in_language, read

each_language = pytest.mark.parametrize("language", catalogues.translated_languages())


@each_language
@pytest.mark.parametrize("source", catalogues.SOURCES, ids=lambda path: path.stem)
def test_every_text_is_translated_with_the_same_numbers_and_formulas(source, language):
    assert catalogues.faults(source, language) == []


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        (r"{name}的 80% 是 $\text{比例} = a/b$", []),
        (r"{name}的 81% 是 $\text{比例} = a/b$", ["a number"]),
        (r"{name}的 80% 是 $\text{比例} = b/a$", ["a formula"]),
        (r"{名字}的 80% 是 $\text{比例} = a/b$", ["a placeholder"]),
    ],
)
def test_a_difference_is_noticed(translation, fault):
    assert catalogues.differing(r"80% of {name} is $\text{share} = a/b$", translation) == fault


def test_changed_english_is_named_with_its_place(tmp_path):
    (changed := tmp_path / "index.md").write_text(
        catalogues.FRONT_PAGE.read_text("utf-8") + "\nNew words.\n"
    )
    assert catalogues.faults(changed, "zh") == [
        "index.po, index.md: 'New words.' is not translated"
    ]


@each_language
def test_what_is_committed_was_generated_from_the_catalogues(language):
    for chapter in CHAPTERS:
        fresh, stored = catalogues.translated_notebook(chapter, language), read(chapter, language)
        assert [(c.source, c.metadata) for c in stored.cells] == [
            (c.source, c.metadata) for c in fresh.cells
        ]
    for page in catalogues.PAGES:
        assert in_language(page, language).read_text("utf-8") == catalogues.translated_page(
            page, language
        )
    with (FOLDER / language / "messages.mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    translate = catalogues.translator(catalogues.PACKAGE, language)
    texts = [text for context, text in catalogues.english(catalogues.PACKAGE) if not context]
    assert [text for text in texts if compiled.gettext(text) != translate(text)] == []


@each_language
@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_the_code_and_what_it_computes_are_the_same(chapter, language):
    def code(cell):
        return re.sub(r"# .*|\n\nmm.set_language.*", "", cell.source)

    def numbers(cell):
        printed = "".join(o.get("text") or o.data["text/plain"] for o in cell.outputs)
        return sorted(re.findall(r"[0-9]+(?:[.,][0-9]+)*", printed))

    for ours, theirs in zip(read(chapter).cells, read(chapter, language).cells, strict=True):
        if ours.cell_type == "code":
            assert (code(ours), numbers(ours)) == (code(theirs), numbers(theirs))


def test_only_the_words_change():
    english = mm.check("count_false_alarms", 6)
    mm.set_language("zh")
    chinese = mm.check("count_false_alarms", 6)
    assert (chinese.status, chinese.mistake) == (english.status, english.mistake)
    assert not chinese.message.isascii() and mm.datasets.patients().positive_name == "ill"


def test_chinese_figures_need_no_font_from_the_system():
    script = """
import warnings
from matplotlib import font_manager, get_data_path
manager = font_manager.fontManager
manager.ttflist = [font for font in manager.ttflist if font.fname.startswith(get_data_path())]
warnings.simplefilter("error")
import mlmetrics_edu as mm
from mlmetrics_edu.language import FOLDER
mm.set_language("zh")
scores = mm.Scores([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1], names=("恶性肿瘤", "鹦鹉"))
for shown in (mm.report(scores), mm.explore_costs(scores), mm.radar_game(2)):
    shown._repr_mimebundle_()
mm.report(scores).contents("pdf")
font = font_manager.get_font(FOLDER / "zh" / "font.otf")
text = (FOLDER / "zh" / "messages.po").read_text("utf-8")
assert all(font.get_char_index(ord(letter)) for letter in text if ord(letter) >= 0x3000)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
