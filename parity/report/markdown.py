"""The report as text: Markdown for a pull request, and a few lines for the terminal."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from parity.render import fenced, plain
from parity.report.summary import FAILING, RESULTS, Report, Row


def finding(row: Row) -> str:
    worst = row.worst
    if worst is None or row.result not in ("agrees", "differs"):
        return RESULTS[row.result]
    if row.result == "agrees":
        ran = f"{row.cases} cases, {row.launches} kernels"
        return f"{ran}; the worst error is {worst.share:.2g} of its tolerance"
    return (
        f"{worst.label}: {worst.part} is {worst.host} on the CPU and {worst.device} on the device"
    )


def one_line(row: Row) -> str:
    return f"{row.name}: {row.result}. {finding(row)}"


def for_terminal(report: Report) -> str:
    lines = [report.check.output] if report.check and not report.check.passed else []
    lines += [f"=== {failure.suite} ===\n{failure.output}" for failure in report.failures]
    lines += [one_line(row) for row in report.entries if row.result in FAILING]
    lines += [f"{report.about['coverage']}."] if "coverage" in report.about else []
    return "\n".join([*lines, report.verdict])


def escaped(text: object) -> str:
    return plain(" ".join(str(text).split()))


def table(headings: list[str], rows: Iterable[Iterable[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *(list(map(escaped, row)) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def render(report: Report) -> str:
    parts = ["# Parity report", f"**{escaped(report.verdict)}**"]
    parts.append("\n".join(f"- {key}: {escaped(value)}" for key, value in report.about.items()))
    if report.check and not report.check.passed:
        parts += ["## Static check", fenced(report.check.output)]
    if open_rows := [row for row in report.entries if row.result in (*FAILING, "deferred")]:
        cells = [(row.name, row.kind, row.result, finding(row)) for row in open_rows]
        parts += ["## Needs attention", table(["Entry", "Kind", "Result", "Finding"], cells)]
    for failure in report.failures:
        parts += [f"## {escaped(failure.suite)} fails", fenced(failure.output)]

    folders: dict[str, Counter[str]] = defaultdict(Counter)
    for row in report.entries:
        folders[row.family.partition("/")[0]][row.result] += 1
    results = list(report.counts)
    coverage = [(name, *(folders[name][r] for r in results)) for name in sorted(folders)]
    parts += ["## Coverage", table(["Families", *results], coverage)]

    agreed = [
        (row.worst, row.name) for row in report.entries if row.worst and row.result == "agrees"
    ]
    agreed.sort(key=lambda pair: -pair[0].share)
    if closest := [(name, f"{case.share:.2g}", case.label) for case, name in agreed[:10]]:
        headings = ["Entry", "Error over tolerance", "Input"]
        parts += ["## Closest to their tolerance", table(headings, closest)]
    return "\n\n".join(parts) + "\n"
