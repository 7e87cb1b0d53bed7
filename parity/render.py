"""Findings as text for a terminal, as Markdown, as GitHub annotations and as JSON."""

import json
import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from parity.cpp.definition import Definition
from parity.findings import Finding
from parity.listing import locations
from parity.manifest import KINDS, Manifest

MOST_PLACES = 4
_COLOURS = {"+": 32, "-": 31, "@": 36}


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def labelled(label: str, words: Sequence[str]) -> str:
    indent = f"  {label:8} "
    return textwrap.fill(
        ", ".join(words), 100, initial_indent=indent, subsequent_indent=" " * len(indent)
    )


def verdict(findings: Sequence[Finding], manifest: Manifest) -> str:
    kinds = Counter(entry.kind for entry in manifest.entries.values())
    listed = ", ".join(f"{kinds[kind]} {kind}" for kind in KINDS)
    deferred = sum(finding.state == "deferred" for finding in findings)
    failures = sum(finding.fails for finding in findings)
    head = counted(failures, "finding") if failures else "Nothing to settle"
    return f"{head}. The manifest lists {listed}" + (f"; {deferred} deferred." if deferred else ".")


def _places(definitions: Sequence[Definition]) -> list[str]:
    shown = [f"{d.location}  {d}" for d in definitions[:MOST_PLACES]]
    more = len(definitions) - MOST_PLACES
    return shown + ([f"and {more} more"] if more > 0 else [])


def _merged(findings: Sequence[Finding]) -> list[Finding]:
    """Joins the unlisted functions that one command settles."""
    merged: list[Finding] = []
    for finding in findings:
        if merged and finding.state == "unlisted" and finding.remedies == merged[-1].remedies:
            last = merged.pop()
            places = {label: last.places[label] + more for label, more in finding.places.items()}
            merged.append(replace(last, name=f"{last.name}, {finding.name}", places=places))
        else:
            merged.append(finding)
    return merged


def as_text(findings: Sequence[Finding], manifest: Manifest, colour: bool = False) -> str:
    def paint(text: str, code: int | None) -> str:
        return f"\033[{code}m{text}\033[0m" if colour and code else text

    lines = []
    shown: dict[str, str] = {}
    for finding in _merged(findings):
        lines.append(paint(f"{finding.name}: {finding.summary}", 1 if finding.fails else 33))
        if not finding.places or finding.state == "missing":
            lines.append(f"  {'At':8} {finding.where}")
        for label, definitions in finding.places.items():
            for k, place in enumerate(_places(definitions)):
                lines.append(f"  {'' if k else label:8} {place}")
        for diff in finding.diffs:
            first = shown.setdefault(diff, finding.name)
            body = diff.split("\n")
            if first != finding.name:
                body = [f"{body[0]}: see {first}"]
            lines += ("    " + paint(line, _COLOURS.get(line[:1])) for line in body)
        if finding.affected:
            lines.append(labelled("Affects", finding.affected))
        width = max((len(when) for when, _ in finding.remedies), default=0) + 1
        lines += (f"  {when + ':':{width}} {command}" for when, command in finding.remedies)
        lines.append("")
    return "\n".join([*lines, verdict(findings, manifest)])


def plain(text: str) -> str:
    """Text that Markdown shows as it is, and that mentions nobody."""
    return re.sub(r"([\\`*_\[\]<>&|~$#!])", r"\\\1", text).replace("@", "@\u200b")


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def finding_markdown(finding: Finding) -> str:
    blocks = [
        "\n".join(
            f"- {label}: {plain(place)}"
            for label, definitions in finding.places.items()
            for place in _places(definitions)
        )
        or plain(str(finding.where))
    ]
    if finding.diffs:
        blocks.append(fenced("\n".join(finding.diffs), "diff"))
    if finding.affected:
        names = plain(", ".join(finding.affected))
        blocks.append(f"Affects {counted(len(finding.affected), 'function')}: {names}")
    if finding.remedies:
        blocks.append(fenced("\n".join(f"# {w}\n{line}" for w, line in finding.remedies), "sh"))
    return "\n\n".join(blocks)


def as_markdown(findings: Sequence[Finding], manifest: Manifest) -> str:
    blocks = ["## CPU and OpenCL twins", verdict(findings, manifest)]
    for finding in _merged(findings):
        blocks += [f"### {plain(f'{finding.name}: {finding.summary}')}", finding_markdown(finding)]
    return "\n\n".join(blocks)


def as_annotations(findings: Sequence[Finding], manifest: Manifest) -> str:
    def data(text: str) -> str:
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")

    def value(text: str) -> str:
        return data(text).replace(":", "%3A").replace(",", "%2C")

    lines = []
    for finding in findings:
        file, first, last = finding.where
        message = as_text([finding], manifest).rpartition("\n\n")[0]
        lines.append(
            f"::{'error' if finding.fails else 'notice'} file={value(file)},line={first},"
            f"endLine={last},title={value(f'{finding.name} ({finding.state})')}::{data(message)}"
        )
    return "\n".join([*lines, verdict(findings, manifest)])


def as_json(findings: Sequence[Finding], _: Manifest) -> str:
    rows = [
        {
            "name": finding.name,
            "state": finding.state,
            "fails": finding.fails,
            "summary": finding.summary,
            "where": finding.where._asdict(),
            **{label.lower(): locations(found) for label, found in finding.places.items()},
            "changes": finding.changes,
            "diff": "\n".join(finding.diffs),
            "affects": finding.affected,
            "commands": [command for _, command in finding.remedies],
        }
        for finding in findings
    ]
    return json.dumps(rows, indent=1)
