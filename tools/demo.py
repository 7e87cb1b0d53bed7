"""`make run`: samples the example on the CPU and on OpenCL, and prints the parity status."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import mean, stdev

from tools import cmdstan, draws, setup
from tools.setup import ROOT

MAKE = ["make", "--no-print-directory", "-s", f"-j{os.cpu_count()}"]

# The example is small enough that Gemel would otherwise keep it on the CPU.
RUN_ENVIRONMENT = {**os.environ, "GEMEL_OPENCL_FORCE": "1"}


def sample_stan_program(folder: Path, back_end: str, settings: list[str]) -> str:
    program = ROOT / "build/examples" / back_end / "regression"
    program.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(ROOT / "examples/regression.stan", program.parent)
    subprocess.run([*MAKE, "-C", folder, f"MATH={ROOT}/", *settings, program], check=True)
    output = program.with_suffix(".csv")
    command = [str(program), "sample", "random", "seed=1", "output", f"file={output}"]
    subprocess.run(command, env=RUN_ENVIRONMENT, stdout=subprocess.DEVNULL, check=True)
    return output.read_text()


def sample_cpp_program(settings: list[str]) -> str:
    make = [*MAKE, "-C", str(ROOT), *settings]
    build = subprocess.check_output([*make, "print-GEMEL_BUILD"], text=True).strip()
    subprocess.run([*make, f"{build}/examples/regression"], check=True)
    program = ROOT / build / "examples/regression"
    return subprocess.check_output([program], env=RUN_ENVIRONMENT, text=True)


def summary(title: str, text: str) -> str:
    device = draws.setting(text, "opencl_device_name")
    lines = [f"{title} ({device})" if device else title, f"  {'':8}{'mean':>8}{'sd':>8}"]
    for name, values in draws.columns(text).items():
        if not name.endswith("__"):
            lines.append(f"  {name:8}{mean(values):8.3f}{stdev(values):8.3f}")
    return "\n".join(lines)


def main() -> int:
    setup.ensure("build", "opencl")
    folder = cmdstan.find_or_install()
    print("Building and sampling the example. The first time takes a few minutes.", flush=True)
    summaries = []
    for title, settings in (("CPU", []), ("OpenCL", ["STAN_OPENCL=true"])):
        try:
            if folder:
                text = sample_stan_program(folder, title.lower(), settings)
            else:
                text = sample_cpp_program(settings)
        except subprocess.CalledProcessError as error:
            sys.exit(f"The {title} example failed: {error}")
        summaries.append(summary(title, text))
    print("", *summaries, "Twins", sep="\n\n", flush=True)
    status = subprocess.call([sys.executable, ROOT / "parityCheck.py", "check"], cwd=ROOT)
    if not folder:
        print(f"\nThat was examples/regression.cpp, as there is no CmdStan. {cmdstan.HOW_TO_ADD}")
    return status


if __name__ == "__main__":
    sys.exit(main())
