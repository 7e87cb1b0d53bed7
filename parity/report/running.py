"""Finds, builds and runs the suites that hold parity cases, here or on another machine."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from parity.report.records import RUN_FILE, RunError, fallbacks_in, records_file
from tools import setup
from tools.setup import ROOT
from tools.suites import Configuration, Programs, build

BUNDLE_FILE = "bundle.json"


@dataclass(frozen=True)
class Bundle:
    """Suites that are ready to run."""

    suites: list[Path]
    programs: Programs
    about: dict[str, str]


def holds_parity_cases(suite: Path) -> bool:
    signs = b"GEMEL_TEST_|register_mixes|Parity"
    return suite.suffix == ".cpp" and bool(re.search(signs, (ROOT / suite).read_bytes()))


def find_suites(names: Sequence[str]) -> list[Path]:
    """Those that spell the names, in quotes or as a macro's first argument. A name that none
    spells may come from a macro, so it takes every suite."""
    texts = {p.relative_to(ROOT): p.read_bytes() for p in sorted(ROOT.glob("test/**/*_test.cpp"))}
    every = list(filter(holds_parity_cases, texts))
    found: set[Path] = set()
    for name in map(re.escape, names):
        spelling = re.compile(rf'"{name}"|GEMEL_TEST_\w+\(\s*{name},'.encode())
        found.update([suite for suite in every if spelling.search(texts[suite])] or every)
    return sorted(found) or every


def compile_suites(names: Sequence[str], configuration: Configuration, jobs: int) -> Bundle:
    setup.ensure("build", "test", "python", "opencl")
    suites = find_suites(names)
    programs = build(configuration, suites, jobs)
    if programs is None:
        raise RunError("the parity cases do not compile")
    revision = setup.output(["git", "-C", str(ROOT), "describe", "--always", "--dirty"]).strip()
    sweeps = f"seed {configuration.seed}, {configuration.points} points"
    return Bundle(suites, programs, {"revision": revision or "unknown", "sweeps": sweeps})


def pack(bundle: Bundle, folder: Path) -> None:
    for suite in bundle.suites:
        copy = folder / suite.with_suffix("")
        copy.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(
            ["strip", "-o", copy.resolve(), ROOT / bundle.programs.of(suite)], check=True
        )
    tables = [f"tables/{k}" for k in range(len(bundle.programs.tables))]
    for source, name in zip(bundle.programs.tables, tables, strict=True):
        shutil.copytree(ROOT / source, folder / name, dirs_exist_ok=True)
    listing = {"about": bundle.about, "suites": list(map(str, bundle.suites)), "tables": tables}
    (folder / BUNDLE_FILE).write_text(json.dumps(listing, indent=1))


def unpack(folder: Path) -> Bundle:
    folder = folder.resolve()
    try:
        listing = json.loads((folder / BUNDLE_FILE).read_bytes())
        programs = Programs(folder, tuple(folder / name for name in listing["tables"]))
        return Bundle(list(map(Path, listing["suites"])), programs, listing["about"])
    except (ValueError, KeyError, TypeError) as error:
        raise RunError(f"{folder / BUNDLE_FILE} is damaged: {error!r}") from error


def run(bundle: Bundle, names: Sequence[str], folder: Path, jobs: int, undefer: bool) -> None:
    """Leaves the records in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / RUN_FILE).unlink(missing_ok=True)
    # A setting left in the shell must not narrow the run.
    environment = {
        k: v for k, v in os.environ.items() if not k.startswith(("GEMEL_PARITY", "GTEST"))
    }
    environment |= bundle.programs.environment()
    environment |= {"GEMEL_PARITY_ONLY": " ".join(names)} if names else {}

    def launch(suite: Path, records: Path, undefer: bool) -> subprocess.CompletedProcess[bytes]:
        records.write_bytes(b"")
        settings = {"GEMEL_PARITY_RECORDS": str(records)}
        settings |= {"GEMEL_PARITY_UNDEFER": "true"} if undefer else {}
        return subprocess.run(
            [ROOT / bundle.programs.of(suite), "--gtest_brief=1", "--gtest_filter=*Parity*"],
            cwd=ROOT,
            env=environment | settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )

    deferred: set[str] = set()
    stuck: set[str] = set()

    def run_suite(suite: Path) -> dict[str, str] | None:
        records = records_file(folder, str(suite)).resolve()
        done = launch(suite, records, undefer)
        # A deferral is the cause of a fallback only if lifting the deferrals ends it.
        if not undefer and (on_host := fallbacks_in(records)):
            with tempfile.NamedTemporaryFile() as lifted:
                launch(suite, Path(lifted.name), undefer=True)
                deferred.update(on_host)
                stuck.update(fallbacks_in(Path(lifted.name)))
        output = f"{done.stdout.decode(errors='replace')}Exit status {done.returncode}"
        return {"suite": str(suite), "output": output} if done.returncode != 0 else None

    with ThreadPoolExecutor(jobs) as pool:
        failures = list(filter(None, pool.map(run_suite, bundle.suites)))
    listing = {
        "about": bundle.about,
        "suites": list(map(str, bundle.suites)),
        "failures": failures,
        "deferred": sorted(deferred - stuck),
    }
    (folder / RUN_FILE).write_text(json.dumps(listing, indent=1))
