"""Installs what is missing: system packages, SUNDIALS, and Python packages in build/venv."""

import fcntl
import importlib.util
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / "build/venv"
PYTHON = VENV / "bin/python"
SUNDIALS = ROOT / "build/sundials"


def is_present(sign: str) -> bool:
    if sign.startswith("/"):
        return any(Path("/").glob(sign[1:]))
    if sign.endswith(".py"):
        return importlib.util.find_spec(sign.removesuffix(".py")) is not None
    if sign.endswith(".so"):
        asked = ["g++", f"-print-file-name={sign}"]
        return bool(shutil.which("g++")) and output(asked).startswith("/")
    if "/" in sign:
        prefixes = [os.environ.get("CONDA_PREFIX", "/usr"), "/usr/local", "/opt/homebrew", "/usr"]
        prefixes += [os.environ.get("SUNDIALS", str(SUNDIALS))]
        chosen = filter(None, map(os.environ.get, ["EIGEN", "BOOST", "XSIMD", "TBB_INC"]))
        places = [Path(folder, sign.removeprefix("eigen3/")) for folder in chosen]
        return any(p.exists() for p in [*places, *(Path(p, "include", sign) for p in prefixes)])
    return shutil.which(sign) is not None


def output(command: list[str]) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def require(name: str, least: tuple[int, ...], command: list[str]) -> None:
    """Stops unless the first number that the command prints is a version this new."""
    found = shutil.which(command[0]) and re.search(r"\d+(\.\d+)*", output(command))
    if not found or tuple(map(int, found[0].split("."))) < least:
        state = f"is version {found[0]}" if found else "was not found"
        wanted = ".".join(map(str, least))
        sys.exit(f"Gemel needs {name} {wanted} or later, and {command[0]} {state}.")


def install_system_packages(purposes: set[str]) -> None:
    lines = (ROOT / "lib/packages.txt").read_text().splitlines()
    rows = [line.split() for line in lines if line.strip() and not line.startswith("#")]
    missing = [
        names for purpose, sign, *names in rows if purpose in purposes and not is_present(sign)
    ]
    if not missing:
        return
    listing = ", ".join(" or ".join(names) for names in missing)
    if not shutil.which("apt-get"):
        sys.exit(f"Install these, which Debian calls: {listing}")
    print(f"Installing with apt-get: {listing}", flush=True)
    apt = [
        *(["sudo"] if os.geteuid() != 0 else []),
        "env",
        "DEBIAN_FRONTEND=noninteractive",
        "apt-get",
    ]
    subprocess.run([*apt, "-qq", "update"], check=True)
    chosen = [
        next((name for name in names if output(["apt-cache", "show", name])), names[-1])
        for names in missing
    ]
    subprocess.run([*apt, "-qq", "install", "-y", "--no-install-recommends", *chosen], check=True)


def conda_client() -> str | None:
    return next(filter(shutil.which, ["micromamba", "mamba", "conda"]), None)


def install_conda_package(package: str, prefix: Path, dependencies: bool = False) -> None:
    """Does nothing without a conda client, and leaves a failure for the caller to find."""
    if installer := conda_client():
        print(f"Installing with {installer}, in {prefix.relative_to(ROOT)}: {package}", flush=True)
        # Without its dependencies it uses the system's compiler and libraries, as Gemel does.
        options = [] if dependencies else ["--no-deps"]
        options += ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
        command = [installer, "create", *options, "--prefix", str(prefix), *package.split()]
        subprocess.run(command, check=False)


def install_python_packages(listing: str) -> None:
    wanted, installed = ROOT / "lib" / listing, VENV / listing
    if installed.exists() and installed.read_bytes() == wanted.read_bytes():
        return
    print(f"Installing with pip, in build/venv: the packages in lib/{listing}", flush=True)
    subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "-r", wanted], check=True)
    shutil.copyfile(wanted, installed)


def install(purposes: tuple[str, ...]) -> None:
    # Debian's SUNDIALS brings over 100 packages with it, so it is the second choice.
    if "solvers" in purposes and not is_present("sundials/sundials_context.h"):
        install_conda_package("sundials=7", SUNDIALS)
    install_system_packages(set(purposes))
    if "python" in purposes:
        install_python_packages("requirements.txt")
    if "clients" in purposes:
        install_python_packages("clients.txt")


def ensure(*purposes: str) -> None:
    """The purposes are those of lib/packages.txt."""
    if "build" in purposes and "CXX" not in os.environ:
        require("GCC", (16,), ["g++", "-dumpversion"])
    if "packages" in purposes:
        require("CMake", (4, 4), ["cmake", "--version"])
    try:
        # Suites call this side by side, and apt-get refuses to run twice at once.
        with Path(__file__).open("rb") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            install(purposes)
    except (subprocess.CalledProcessError, FileNotFoundError) as error:
        sys.exit(f"Installation failed: {error}")


if __name__ == "__main__":
    ensure(*(sys.argv[1:] or ["build", "opencl", "solvers", "test", "python"]))
