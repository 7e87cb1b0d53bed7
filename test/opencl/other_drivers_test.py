"""The C++ suites again, on other OpenCL drivers and with other settings."""

import json
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tools import setup
from tools.setup import ROOT
from tools.suites import Configuration, build

# What runs under Oclgrind: a suite of test/opencl, and a GoogleTest filter. The simulator is
# slow, so GEMEL_TEST_SIMULATED shortens the sizes in twin_calls.hpp.
SIMULATED = {
    "algebra_parity": "*.EveryKernel",
    # Oclgrind crashes when threads share a queue, as they do in a long transfer.
    "drivers_parity": "MapDriverParity.*:SumDriverParity.*:ElementLoopParity.*-*MillionsOfBytes*",
    "generator": "*GatherAndScatter:*RowsAndColumns:Generator.Aliasing*",
    "glm_functions": "*BernoulliLogit",
    "matrix": "*SmallChain*",
    "vectors_parity": "*Integers",
}
VENDORS = Path("/etc/OpenCL/vendors")


@pytest.fixture(scope="module")
def programs():
    setup.ensure("drivers")
    suites = {name: Path(f"test/opencl/{name}_test.cpp") for name in [*SIMULATED, "runtime"]}
    built = build(Configuration.from_environment(), list(suites.values()), os.cpu_count())
    assert built
    return {name: ROOT / built.of(suite) for name, suite in suites.items()}


def run(program, tests, *launcher, **settings):
    """The standard error and the first test's record, once the tests have passed."""
    with TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        command = [*launcher, program, f"--gtest_filter={tests}", f"--gtest_output=json:{report}"]
        environment = {**os.environ, "GEMEL_OPENCL_CACHE": "", **settings}
        environment = {name: str(x) for name, x in environment.items() if x is not None}
        done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stderr, json.loads(report.read_text())["testsuites"][0]["testsuite"][0]


def only(folder, *drivers):
    for driver in drivers:
        if not (VENDORS / f"{driver}.icd").exists():
            pytest.skip(f"needs the {driver} driver")
        (folder / f"{driver}.icd").write_bytes((VENDORS / f"{driver}.icd").read_bytes())
    return {"OCL_ICD_VENDORS": folder, "OCL_ICD_FILENAMES": None}


def simulate(program, tests):
    """What Oclgrind has to report."""
    with TemporaryDirectory() as folder:
        log = Path(folder, "log")
        launcher = ["oclgrind", "--data-races", "--compute-units", "2", "--log", log]
        run(program, tests, *launcher, GEMEL_TEST_SIMULATED="true")
        return log.read_text()


@pytest.mark.parametrize("suite", SIMULATED)
def test_kernels_are_clean_under_oclgrind(programs, suite):
    assert simulate(programs[suite], SIMULATED[suite]) == ""


def test_oclgrind_would_report_a_race(programs):
    assert "data race" in simulate(programs["runtime"], "*RacingWrites*")


@pytest.mark.parametrize("drivers", [(), ("rusticl", "mesa")], ids=["none", "no doubles"])
def test_without_a_usable_device_it_says_so_once_and_uses_the_cpu(programs, drivers, tmp_path):
    settings = only(tmp_path, *drivers) | {"RUSTICL_ENABLE": "llvmpipe", "GEMEL_OPENCL_FORCE": "1"}
    log, record = run(programs["matrix"], "*WithOrWithoutADevice", **settings)
    assert log.count("running on the CPU") == 1
    assert record["launches"] == "0"


def test_make_devices_lists_every_device_and_the_choice(tmp_path):
    settings = only(tmp_path, "rusticl", "mesa", "pocl") | {"RUSTICL_ENABLE": "llvmpipe"}
    environment = {name: str(x) for name, x in (os.environ | settings).items() if x is not None}
    text = subprocess.check_output(["make", "-s", "devices"], cwd=ROOT, env=environment, text=True)
    assert re.search(r"Eigen 3\.\d", text)
    assert re.search(r"device 0: llvmpipe.*\(no double precision\)", text)
    assert re.search(r"Gemel would use platform \d, device 0: (pthread|cpu)", text)


@pytest.mark.parametrize(("spread", "devices"), [(None, "1"), ("true", "2")])
def test_threads_spread_over_devices_only_on_request(programs, spread, devices, tmp_path):
    settings = only(tmp_path, "pocl") | {"POCL_DEVICES": "pthread pthread"}
    _, record = run(programs["runtime"], "*Threads*", GEMEL_OPENCL_SPREAD=spread, **settings)
    assert record["devices"] == devices


def test_the_kernel_cache_is_reused_and_repaired(programs, tmp_path):
    def use(*launcher):
        settings = {"GEMEL_OPENCL_CACHE": None, "XDG_CACHE_HOME": None, "HOME": tmp_path}
        run(programs["runtime"], "*SmallKernelRuns", *launcher, **settings)

    folder = tmp_path / ".cache/gemel/kernels"
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: use(), range(3)))
    (entry,) = folder.iterdir()
    assert folder.stat().st_mode & 0o077 == 0
    whole, first = entry.read_bytes(), entry.stat()
    use()
    assert (entry.stat().st_ino, entry.stat().st_mtime_ns) == (first.st_ino, first.st_mtime_ns)

    flipped = whole[:-99] + bytes([whole[-99] ^ 1]) + whole[-98:]
    other_source = whole.replace(b"from[i] + by", b"from[i] - by", 1)
    for damaged in (b"", whole[: len(whole) // 2], flipped, other_source):
        entry.write_bytes(damaged)
        use()
        assert entry.read_bytes() != damaged
        assert list(folder.iterdir()) == [entry]

    use("oclgrind")
    assert len(list(folder.iterdir())) == 2


def test_a_cache_that_cannot_be_written_does_no_harm(programs, tmp_path):
    (tmp_path / "file").write_text("")
    log, _ = run(programs["runtime"], "*SmallKernelRuns", GEMEL_OPENCL_CACHE=tmp_path / "file/x")
    assert log == ""


def test_every_call_is_one_that_opencl_1_2_has_and_does_not_deprecate(programs):
    symbols = subprocess.check_output(["nm", "-u", programs["matrix"]], text=True)
    calls = re.findall(r"\bcl[A-Z]\w+", symbols)
    assert "clEnqueueNDRangeKernel" in calls
    source = "#include <CL/cl.h>\n" + "".join(f"auto* use_{c} = &{c};\n" for c in calls)
    flags = ["-DCL_TARGET_OPENCL_VERSION=120", "-Werror=deprecated-declarations", "-fsyntax-only"]
    subprocess.run(["g++", *flags, "-xc++", "-"], input=source, text=True, check=True)


def test_a_build_without_opencl_needs_none_of_it():
    asked = ["make", "-s", "STAN_OPENCL=", "print-CPPFLAGS", "print-LDLIBS", "print-GEMEL_OBJECTS"]
    flags, libraries, objects = subprocess.check_output(asked, cwd=ROOT, text=True).splitlines()
    # One unit, so that each header is read once.
    sources = [f"{name}.cpp" for name in re.findall(r"/(stan/math/\S+)\.o", objects)]
    assert "stan/math/tape/tape.cpp" in sources
    unit = "".join(f'#include "{name}"\n' for name in ["stan/math.hpp", *sources])
    listing = ["g++", "-std=c++23", "-M", *flags.split(), "-xc++", "-"]
    headers = subprocess.check_output(listing, cwd=ROOT, input=unit, text=True)
    assert "stan/math/tape/tape.hpp" in headers
    assert "/CL/" not in headers
    assert "OpenCL" not in libraries
