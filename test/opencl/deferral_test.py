"""After a CPU fix is deferred, calls on the device return the new result."""

import math
import os
import shutil
import subprocess

from tools.setup import ROOT

PROGRAM = """
#include <stan/math/names/functions/circular.hpp>
#include <stan/math/opencl/drivers.hpp>

#include <cstdio>

// A user's own formula, which becomes one fused kernel.
struct Wave {
  template <gemel::Use>
  static auto joint(auto x) { return gemel::bundle(2 * gemel::tan(x) + x, x); }
};

void show(auto call) {
  const auto x = stan::math::to_matrix_cl(Eigen::VectorXd::Constant(9, 0.5).eval());
  const auto before = gemel::opencl::launch_count();
  const double value = stan::math::from_matrix_cl(call(x))(8);
  std::printf("%.17g %zu\\n", value, gemel::opencl::launch_count() - before);
}

int main() {
  gemel::opencl::force_device(true);
  show([](const auto& x) { return stan::math::tan(x); });
  show([](const auto& x) { return gemel::elementwise<Wave>("wave", x); });
  show([](const auto& x) { return stan::math::sin(x); });
}
"""


def test_the_device_runs_the_cpu_code_of_a_deferred_pair(tmp_path):
    def run(*command, status=0):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    for folder in ("stan", "parity", "tools"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "parityCheck.py", tmp_path)
    (tmp_path / "stan/math/opencl/deferred.inc").write_text("")
    primitives = tmp_path / "stan/math/lanes/host_primitives.hpp"
    text = primitives.read_text()
    for call in ("std::tan(x)", "Pack::Batch(vector_tan(x.values))"):
        assert f"return {call};" in text
        text = text.replace(f"return {call};", f"return {call} + 100.0;")
    primitives.write_text(text)

    assert "primitive.tan: the CPU side changed" in run("./parityCheck.py", "check", status=1)
    why = 'text stays text: "}, \\ ??/ %s é\n#error'
    assert "Affects  " in run("./parityCheck.py", "defer", "primitive.tan", "--why", why)
    assert "primitive.tan: mirrored, deferred" in run("./parityCheck.py", "show", "primitive.tan")
    assert run("./parityCheck.py", "show", "tan").startswith("tan: shared, deferred")

    # Headers alone, with none of Gemel's build steps: even this build sees the deferral.
    asked = [
        "make",
        "-s",
        "-C",
        ROOT,
        "STAN_OPENCL=true",
        "SUNDIALS=",
        "print-CPPFLAGS",
        "print-LDLIBS",
    ]
    flags = [flag for flag in run(*asked).split() if flag != "-DGEMEL_COMPILED"]
    (tmp_path / "main.cpp").write_text(PROGRAM)
    run(os.environ.get("CXX", "g++"), "-std=c++23", "-O0", "-I.", "main.cpp", "-o", "main", *flags)
    tan, wave, sin = ([float(x) for x in line.split()] for line in run("./main").splitlines())

    assert math.isclose(tan[0], math.tan(0.5) + 100, rel_tol=1e-14)
    assert math.isclose(wave[0], 2 * (math.tan(0.5) + 100) + 0.5, rel_tol=1e-14)
    assert math.isclose(sin[0], math.sin(0.5), rel_tol=1e-14)
    assert tan[1] == wave[1] == 0
    assert sin[1] > 0, "a kernel that does not need the pair must still run"
