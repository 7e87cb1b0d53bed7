"""The report as one self-contained page."""

import html
import os
from pathlib import Path
from string import Template

from parity.report.summary import Report
from tools.setup import ROOT


def part(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def source_root(output: Path) -> str:
    """A page made by GitHub Actions is read away from the tree, so it links to the commit."""
    names = "GITHUB_SERVER_URL", "GITHUB_REPOSITORY", "GITHUB_SHA"
    if all(name in os.environ for name in names):
        return "{}/{}/blob/{}/".format(*(os.environ[name] for name in names))
    return os.path.relpath(ROOT, output.resolve()) + "/"


def render(report: Report, output: Path) -> str:
    """`output` is the folder that will hold the page."""
    return Template(part("page.html")).substitute(
        style=part("page.css"),
        script=part("plot.js") + part("page.js"),
        mood="fails" if not report.passed else "waits" if "deferred" in report.counts else "holds",
        verdict=html.escape(report.verdict),
        source_root=html.escape(source_root(output)),
        # Without "<", no text in the data can end the script element that holds it.
        data=report.as_json().replace("<", "\\u003c"),
    )
