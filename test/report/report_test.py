"""Verdicts from made-up records, and the page in a browser."""

import html
import json
import math
import re
import subprocess
from pathlib import Path

import pytest

from parity.report import markdown, page
from parity.report.manifest import Check, Entry
from parity.report.records import Case, Failure, Run, RunError, read_run
from parity.report.running import find_suites
from parity.report.summary import summarise
from tools import setup

CLEAN = Check(True, "")
MARKUP = '</script><img src=x> "a" | $style <!--'


def case(outcome="agrees", launches=2, share=0.01, x=1.0, label="(1)"):
    return Case(label, x, "x", outcome, launches, "value", "1", "1.5", share, 0.5, 1e-10)


def entry(name="f", kind="shared", state="ok", family="functions/power"):
    place = [{"file": f"stan/math/names/{family}.hpp", "first_line": 7, "last_line": 9}]
    return Entry(name, kind, state, "", place, [] if kind == "host-only" else place)


def run_of(failures=(), deferred=(), **cases):
    return Run({"device": "a device", "driver": "1.0"}, cases, list(failures), frozenset(deferred))


@pytest.mark.parametrize(
    ("kind", "state", "cases", "result", "passed"),
    [
        ("shared", "ok", [case(), case(launches=0)], "agrees", True),
        ("shared", "ok", [case(), case("differs", share=3)], "differs", False),
        ("shared", "ok", [], "untested", False),
        ("mirrored", "ok", [], "untested", False),
        ("shared", "ok", [case(), case("fallback", launches=0)], "fallback", False),
        ("shared", "ok", [case(launches=0)], "fallback", False),
        ("mirrored", "cpu-changed", [case()], "flagged", False),
        ("unlisted", "unlisted", [], "flagged", False),
        ("mirrored", "deferred", [case("fallback", launches=0)], "fallback", False),
        ("mirrored", "deferred", [case("differs", share=3)], "differs", False),
        ("host-only", "ok", [], "host-only", True),
    ],
)
def test_result_and_verdict(kind, state, cases, result, passed):
    report = summarise([entry("f", kind, state)], CLEAN, run_of(f=cases))
    assert (report.entries[0].result, report.passed) == (result, passed)
    assert report.verdict.startswith("Parity holds" if passed else "Parity fails")


def test_a_deferral_excuses_only_the_fallbacks_that_it_causes():
    on_host = [case("fallback", launches=0)]
    entries = [entry("f", "mirrored", "deferred"), entry("g"), entry("h")]
    run = run_of(deferred="fg", f=on_host, g=on_host, h=on_host)
    report = summarise(entries, CLEAN, run)
    results = {row.name: row.result for row in report.entries}
    assert results == {"f": "deferred", "g": "deferred", "h": "fallback"}
    assert not report.passed
    assert summarise(entries, CLEAN, run, only="fg").passed


def test_the_static_check_or_a_crash_fails_entries_that_agree():
    flagged = summarise([entry()], Check(False, "a finding"), run_of(f=[case()]))
    crashed = summarise([entry()], CLEAN, run_of([Failure("a_test.cpp", "SIGSEGV")], f=[case()]))
    assert not flagged.passed
    assert "a finding" in markdown.render(flagged)
    assert not crashed.passed
    assert "SIGSEGV" in markdown.for_terminal(crashed)


def test_a_case_for_a_name_outside_the_manifest_still_counts():
    assert not summarise([entry()], CLEAN, run_of(f=[case()], g=[case("differs")])).passed


def test_the_count_of_stancs_functions_follows_its_renaming():
    names = ["lb_constrain", "lb_free", "multiply_log", "map_driver", "exp", "sort_asc"]
    cases = {name: [case()] for name in names} | {"exp": [case("differs")], "sort_asc": []}
    report = summarise([entry(name) for name in names], CLEAN, run_of(**cases))
    # lower_bound_constrain, _jacobian and _unconstrain, and lmultiply.
    assert "4 of the 563 names in stanc's table have" in markdown.for_terminal(report)
    assert "stanc" not in markdown.for_terminal(summarise([entry()], CLEAN, run_of(), ["f"]))


def test_json_is_strict_and_keeps_the_worst_case_at_each_point():
    cases = [case(share=0.5), case(share=0.1), case("differs", share=math.inf, x=math.nan)]
    text = summarise([entry()], CLEAN, run_of(f=cases)).as_json()
    row = json.loads(text, parse_constant=pytest.fail)["entries"][0]
    assert row["worst"]["share"] == "Infinity"
    assert row["plots"] == {"x": [[1, 0.5, "(1)"], ["NaN", "Infinity", "(1)"]]}


def test_markdown_keeps_text_as_text():
    text = markdown.render(summarise([entry()], CLEAN, run_of(f=[case("differs", label=MARKUP)])))
    assert r'\</script\>\<img src=x\> "a" \| \$style \<\!--' in text


def test_damaged_records_are_named(tmp_path):
    (tmp_path / "run.json").write_text('{"about": {}, "suites": ["a.cpp"], "failures": []}')
    (tmp_path / "a.cpp.jsonl").write_text('{"record": "case", "na')
    with pytest.raises(RunError, match=r"a\.cpp\.jsonl is damaged"):
        read_run(tmp_path)


def test_a_name_builds_only_the_suites_that_have_it():
    assert find_suites(["primitive.erf"]) == [Path("test/opencl/lanes_parity_test.cpp")]
    assert Path("test/distributions/normal_test.cpp") in find_suites(["normal_lpdf"])
    assert len(find_suites(["normal_lpdf"])) < len(find_suites([]))


# Uses the page as a reader would, and leaves what it saw in the document.
READER = """<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const names = () => all(".name").filter((n) => n.offsetParent).map((n) => n.textContent);
const type = (text) => { search.value = text; search.dispatchEvent(new Event("input")); };
const seen = { verdict: all("h1")[0].textContent, about: all("#about")[0].textContent };
seen.first = names();
type("NORMAL"); seen.searched = names(); type("");
all("#results .host-only")[0].click(); seen.filtered = names();
all("#results .host-only")[0].click();
all("[data-order=name]")[0].click(); seen.sorted = names();
all(".family").at(-1).click(); seen.family = names(); type("");
all(".name")[1].click();
seen.detail = all(".detail")[0].textContent;
seen.dots = all(".detail circle").map((c) => [c.cx.baseVal.value, c.cy.baseVal.value]);
seen.link = all(".detail a")[0].href;
seen.foreign = all("img, [src]").length + performance.getEntriesByType("resource").length;
document.body.replaceChildren(Object.assign(document.createElement("samp"), {
  textContent: JSON.stringify(seen) }));
</script>"""


def test_the_page_in_chromium(tmp_path, monkeypatch):
    try:
        setup.ensure("browser")
    except SystemExit as reason:
        pytest.skip(f"needs Chromium: {reason}")
    monkeypatch.delenv("GITHUB_SHA", raising=False)
    entries = [entry("exp"), entry("normal_lpdf", family="distributions/normal")]
    entries.append(entry("pi", "host-only"))
    wrong = [case(x=-5.0, share=0), case(x=2.0), case("differs", x=1e9, share=7, label=MARKUP)]
    report = summarise(entries, CLEAN, run_of(exp=[case()], normal_lpdf=wrong))
    file = tmp_path / "report.html"
    file.write_text(page.render(report, tmp_path).replace("</body>", READER + "</body>"))

    # Its sandbox does not start for root, or in most containers.
    command = ["chromium", "--headless", "--no-sandbox", f"--user-data-dir={tmp_path}/profile"]
    command += ["--host-resolver-rules=MAP * ~NOTFOUND", "--dump-dom", file.as_uri()]
    done = subprocess.run(command, capture_output=True, text=True, timeout=180, check=True)
    seen = json.loads(html.unescape(re.search("<samp>(.*)</samp>", done.stdout)[1]))

    assert seen["verdict"] == "Parity fails: results differ for normal_lpdf."
    assert "a device" in seen["about"]
    assert seen["first"] == ["normal_lpdf", "exp", "pi"]
    assert seen["searched"] == ["normal_lpdf"]
    assert seen["filtered"] == ["pi"]
    assert seen["sorted"] == ["exp", "normal_lpdf", "pi"]
    assert seen["family"] == ["exp", "pi"]
    assert MARKUP in seen["detail"]
    (x0, y0), (x1, y1), (x2, y2) = seen["dots"]
    assert x0 < x1 < x2
    assert y0 > y1 > y2
    assert seen["link"] == f"{setup.ROOT.as_uri()}/stan/math/names/distributions/normal.hpp#L7"
    assert seen["foreign"] == 0
