"""Stan programs through an unmodified CmdStan. One suite, since its builds share a folder."""

import json
import os
import subprocess
from functools import cache
from pathlib import Path
from statistics import mean

import pytest

from bench.agreement import check_agreement
from bench.builds import GEMEL, PEER, Build, prepare
from tools import draws, setup
from tools.setup import ROOT
from tools.suites import Configuration

PROGRAMS = Path(__file__).parent / "programs"
WORK = ROOT / "build/bench"
REAL_MAIN = "CMDSTAN_MAIN=src/cmdstan/main.cpp"
CONFIGURATION = Configuration.from_environment()
HAS_OPENCL = CONFIGURATION.opencl
# With these, CmdStan finds the library's objects that the C++ suites have built.
SHARED = (*CONFIGURATION.compiler_settings(), f"GEMEL_CACHE={ROOT}/build")
SETTINGS = {GEMEL: SHARED, PEER: ("O=0", "PRECOMPILED_HEADERS=false")}
EVERY_SWITCH = ("STAN_THREADS=true", "STAN_MPI=true", *["STAN_OPENCL=true"] * HAS_OPENCL)


@pytest.fixture(scope="module", autouse=True)
def cmdstan_copy():
    setup.ensure("mpi")
    prepare(Path(os.environ["CMDSTAN"]), WORK)


def plain(program, side, level="O0"):
    return Build(program, side, level, WORK, SETTINGS[side])


@cache
def build(program):
    """With CmdStan's own main, which is slow to compile, and so has one set of switches."""
    made = Build(program, GEMEL, "O0", WORK, (REAL_MAIN, *SHARED, *EVERY_SWITCH))
    made.make(f"-j{os.cpu_count()}")
    return made.executable


def run(executable, folder, *args, data=None, environment=None):
    command = [executable, *args, "random", "seed=1", "output", "file=out.csv", "sig_figs=17"]
    command += ["data", f"file={data}"] if data else []
    environment = {**os.environ, **(environment or {})}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def log_prob(executable, folder, point, data, environment=None):
    (folder / "point.json").write_text(json.dumps({"params_r": point}))
    (folder / "data.json").write_text(json.dumps(data))
    args = ["log_prob", "unconstrained_params=point.json"]
    done = run(executable, folder, *args, data="data.json", environment=environment)
    return [column[0] for column in output(folder).values()], done.stderr


def output(folder, name="out.csv"):
    return draws.columns((folder / name).read_text())


def test_a_program_matches_stan_math_at_both_levels():
    program = PROGRAMS / "tour.stan"
    builds = [plain(program, GEMEL), plain(program, PEER), plain(program, GEMEL, "O1")]
    assert check_agreement(builds).problem == ""


def test_one_folder_serves_both_libraries_in_turn(tmp_path):
    program = tmp_path / "turns.stan"
    program.write_text("parameters { real x; } model { x ~ normal(0, 1); }")
    for side in (GEMEL, PEER, GEMEL):
        plain(program, side).call_make("KEEP_OBJECT=true", str(tmp_path / "turns"))
        assert (b"gemel" in (tmp_path / "turns").read_bytes()) == (side == GEMEL)
    again = plain(program, GEMEL).call_make(str(tmp_path / "turns"))
    assert "Compiling" not in again


def test_the_users_target_wins_over_the_build_machines():
    def flags(*settings):
        command = ["make", "-sC", WORK / "cmdstan", f"MATH={ROOT}/", *settings]
        return subprocess.check_output([*command, "print-CXXFLAGS", "print-STAN_FLAGS"], text=True)

    default, own = flags().splitlines(), flags("CXXFLAGS=-mcpu=generic").splitlines()
    assert "-march=native" in default[0]
    assert "-march=native" not in own[0]
    assert default[1] != own[1]


@pytest.mark.parametrize("method", ["sample", "optimize", "pathfinder", "variational", "laplace"])
def test_each_method_finds_the_posterior(method, tmp_path):
    executable = build(ROOT / "examples/regression.stan")
    args = [method]
    if method == "laplace":
        run(executable, tmp_path, "optimize", "jacobian=1")
        (tmp_path / "out.csv").rename(tmp_path / "mode.csv")
        args += ["mode=mode.csv"]
    run(executable, tmp_path, *args)
    found = output(tmp_path)
    # The data were simulated from these values, and the posterior sd is about 0.14.
    for name, truth in {"alpha": 0.3, "beta.1": 1, "beta.2": -0.5, "beta.3": 0}.items():
        assert mean(found[name]) == pytest.approx(truth, abs=0.2)


def test_diagnose_agrees_with_finite_differences(tmp_path):
    done = run(build(PROGRAMS / "tour.stan"), tmp_path, "diagnose", data=PROGRAMS / "tour.json")
    rows = [line.split() for line in done.stdout.split("param idx")[1].splitlines()[1:] if line]
    assert len(rows) == 15
    assert "math_library = Gemel" in done.stdout
    assert max(abs(float(row[4])) for row in rows) < 1e-5


def test_four_threaded_chains_give_what_each_gives_alone(tmp_path):
    executable, data = build(PROGRAMS / "tour.stan"), PROGRAMS / "tour.json"
    run(executable, tmp_path, "sample", "num_chains=4", "num_threads=4", data=data)
    assert "priors" in (tmp_path / "profile.csv").read_text()
    for chain in range(1, 5):
        run(executable, tmp_path, "sample", f"id={chain}", data=data)
        assert output(tmp_path, f"out_{chain}.csv") == output(tmp_path)


def test_parallel_sums_match_the_plain_one(tmp_path):
    executable = build(PROGRAMS / "parallel.stan")
    point = [0.3 * i - 0.5 for i in range(7)]
    threads = {"STAN_NUM_THREADS": "2"}
    plain, *others = (
        log_prob(executable, tmp_path, point, {"way": way}, threads)[0] for way in range(3)
    )
    assert others == [pytest.approx(plain, rel=1e-13)] * 2


def test_three_ranks_sample_what_one_does_through_rejections(tmp_path):
    executable = build(PROGRAMS / "parallel.stan")
    (tmp_path / "data.json").write_text('{"way": 2}')
    args = ["sample", "num_warmup=15", "num_samples=15"]
    run(executable, tmp_path, *args, data="data.json")
    alone = output(tmp_path)
    done = run("mpirun", tmp_path, "-n", "3", executable, *args, data="data.json")
    assert "mu is too large" in done.stdout + done.stderr
    for name, column in output(tmp_path).items():
        assert column == pytest.approx(alone[name], rel=1e-4, abs=1e-4)


def gamma_rows():
    lines = (ROOT / "test/tables/tails.txt").read_text().splitlines()
    rows = [line.split()[1:] for line in lines if line.startswith("gamma_lcdf ")]
    return [[float(word) for word in row if word not in ("->", "|")] for row in rows]


@pytest.mark.parametrize("vectorised", [0, 1])
@pytest.mark.parametrize("row", gamma_rows())
def test_gamma_lcdf_is_right_in_the_tails(row, vectorised, tmp_path):
    executable = build(PROGRAMS / "gamma_tail.stan")
    found, _ = log_prob(executable, tmp_path, row[:3], {"vectorised": vectorised})
    assert found[0] == pytest.approx(row[3], rel=1e-10, abs=0)
    assert found[1:] == pytest.approx(row[4:], rel=1e-8, abs=0)


def test_the_sampler_rejects_a_bad_argument_and_goes_on(tmp_path):
    (tmp_path / "data.json").write_text('{"vectorised": 1}')
    args = ["sample", "num_warmup=20", "num_samples=20"]
    done = run(build(PROGRAMS / "gamma_tail.stan"), tmp_path, *args, data="data.json")
    assert ", but must be positive finite!" in done.stdout + done.stderr
    assert min(output(tmp_path)["shape"]) > 0


if HAS_OPENCL:

    @pytest.mark.parametrize(
        ("program", "size", "data"),
        [
            (ROOT / "bench/programs/normal_iid.stan", 2, {"N": 1003}),
            (
                ROOT / "bench/programs/logistic_glm.stan",
                22,
                {"N": 1003, "K": 21, "y": [n % 3 % 2 for n in range(1003)]},
            ),
            (PROGRAMS / "device_arguments.stan", 10, {"N": 1003}),
        ],
    )
    def test_the_device_matches_the_cpu(program, size, data, tmp_path):
        executable = build(program)
        point = [0.3 - 0.05 * i for i in range(size)]
        on_cpu, log = log_prob(executable, tmp_path, point, data, {"GEMEL_OPENCL_PRINT": "1"})
        assert "__kernel" not in log
        forced = {"GEMEL_OPENCL_PRINT": "1", "GEMEL_OPENCL_FORCE": "1"}
        on_device, log = log_prob(executable, tmp_path, point, data, forced)
        assert "__kernel" in log
        assert on_device == pytest.approx(on_cpu, rel=1e-11)

    def test_with_no_driver_it_says_so_once_and_uses_the_cpu(tmp_path):
        executable = build(ROOT / "bench/programs/normal_iid.stan")
        expected, _ = log_prob(executable, tmp_path, [0.1, 0.2], {"N": 200_000})
        (tmp_path / "drivers").mkdir()
        none = {"OCL_ICD_VENDORS": str(tmp_path / "drivers"), "OCL_ICD_FILENAMES": ""}
        found, log = log_prob(executable, tmp_path, [0.1, 0.2], {"N": 200_000}, none)
        assert log.count("running on the CPU") == 1
        assert found == pytest.approx(expected, rel=1e-11)
