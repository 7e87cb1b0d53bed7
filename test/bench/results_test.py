import json

import pytest

from bench import functions, results
from bench.results import Timing
from tools.setup import ROOT

STEADY = Timing("size 1", "exp:1", [1.0, 1.01], [2.0, 2.02])
NOISY = Timing("size 1", "log:1", [1.0, 1.5], [8.0, 8.0])


def test_results_survive_their_file(tmp_path):
    path = tmp_path / "new" / "results.json"
    results.save([STEADY, NOISY], path)
    assert json.loads(path.read_text())["format"] == 1
    assert results.summary(results.load(path)) == [
        "size 1: geometric mean 4.00x of 2, least 2.00x (exp:1)"
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": 2}', "has format 2"),
        ("", "Cannot read"),
        ("[]", "Cannot read"),
        ('{"format": 1, "timings": [{"group": "", "name": "", "gemel": [0], "peer": [1]}]}', "pos"),
    ],
)
def test_other_files_are_refused(tmp_path, text, message):
    (tmp_path / "other.json").write_text(text)
    with pytest.raises(results.ResultsError, match=message):
        results.load(tmp_path / "other.json")


def test_only_changes_beyond_the_noise_are_marked():
    slower = [
        Timing(t.group, t.name, [1.25 * seconds for seconds in t.gemel], t.peer)
        for t in (STEADY, NOISY)
    ]
    added = Timing("size 1", "sin:1", [1.0], [1.0])
    _, steady, noisy, mean = results.comparison([*slower, added], [STEADY, NOISY])
    assert steady.split() == ["exp:1", "1.60x", "2.00x", "0.80", "SLOWER"]
    assert noisy.split() == ["log:1", "6.40x", "8.00x", "0.80"]
    assert mean.split()[-3:] == ["3.20x", "4.00x", "0.80"]
    assert results.comparison([STEADY], slower)[1].endswith("faster")


def test_each_case_has_a_name_of_its_own():
    cases = functions.read_cases((ROOT / functions.SOURCES / "cases.txt").read_text())
    assert len({case.name for case in cases}) == len(cases)
    assert {case.group for case in cases} == set(functions.SIZES)
    chosen = functions.select(cases, ["normal_*"])
    assert [case.name[7:] for case in chosen] == ["lpdf", "cdf", "lcdf", "lccdf"]
