"""The manual says what the code does."""

import re

import pytest

from parity.report import function_index
from parity.report.manifest import entries
from tools.setup import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("doc/*.md"))]


def squeezed(text):
    return "".join(text.split())


def test_each_block_of_code_is_in_a_test_that_runs_it():
    tested = squeezed("".join(path.read_text() for path in ROOT.glob("test/*/*.*")))
    pattern = re.compile(r"```(?:cpp|python|r|cmake)\n(.*?)```", re.DOTALL)
    blocks = [block for page in PAGES for block in pattern.findall(page.read_text())]
    assert blocks
    assert [block for block in blocks if squeezed(block) not in tested] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"(`+).*?\1", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.*?\]\((doc/.*?)\)", PAGES[0].read_text(), re.MULTILINE)
    assert sorted(ROOT / name for name in listed) == PAGES[1:]


def test_the_function_index_follows_the_manifest():
    assert (ROOT / "doc/functions.md").read_text() == function_index.page(entries([]))
