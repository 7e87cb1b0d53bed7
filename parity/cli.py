"""Keeps each CPU function and its OpenCL twin in step. doc/twins.md walks through it."""

import argparse
import io
import os
import shlex
import signal
import sys
from pathlib import Path

from parity import enter, git, settle, views
from parity.errors import ParityError
from parity.files import Folder
from parity.hook import install_hook
from parity.manifest import DEFAULT_PATH, one_line
from parity.start import start
from parity.tree import OWN_ROOT, Tree


def _reason(text: str) -> str:
    if one_line(text).strip(".") in ("", "REASON"):
        raise argparse.ArgumentTypeError("give the reason in words, for whoever reads it later")
    return one_line(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="./parityCheck.py",
        description=__doc__,
        epilog="Exit status: 0 if all is well, 1 for findings or failed cases, 2 for bad input.",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, text: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=text, description=text)
        sub.add_argument(
            "--root",
            type=Path,
            metavar="DIR",
            required=name == "init",
            default=OWN_ROOT,
            help="another C++ tree",
        )
        sub.add_argument(
            "--manifest", type=Path, metavar="FILE", help=f"default: DIR/{DEFAULT_PATH}"
        )
        return sub

    sub = command("check", "find twins that drifted, and functions with no entry")
    sub.add_argument("--base", metavar="REV", help="also show what was accepted since REV")
    sub.add_argument("--staged", action="store_true", help="check what git would commit")
    sub.add_argument("--format", choices=["text", *views.FORMATS], default="text")
    sub.add_argument("--summary", type=Path, metavar="FILE", help="append Markdown to FILE")

    for name, text in (
        ("accept", "run a pair's parity cases, and record that its sides agree"),
        ("defer", "leave a pair's OpenCL side for later; the CPU code runs meanwhile"),
    ):
        sub = command(name, text)
        sub.add_argument("names", nargs="+", metavar="NAME")
        sub.add_argument("--why", type=_reason, required=True, metavar="TEXT")

    command("list", "print every entry with its state").add_argument("--json", action="store_true")
    command("show", "say whether a function has a twin, and where").add_argument(
        "name", metavar="NAME"
    )

    sub = command("add", "enter functions, or change their entries")
    sub.add_argument("names", nargs="*", metavar="NAME")
    kind = sub.add_mutually_exclusive_group(required=True)
    kind.add_argument("--shared", action="store_true", help="with no NAME: all bound to a formula")
    kind.add_argument("--host-only", type=_reason, metavar="REASON")
    kind.add_argument("--mirrored", action="store_true", help="needs --cpu, --opencl and --why")
    for side in ("--cpu", "--opencl"):
        sub.add_argument(side, nargs="+", action="extend", metavar="NAME", help="qualified names")
    sub.add_argument("--why", type=_reason, metavar="TEXT")
    command("remove", "delete entries").add_argument("names", nargs="+", metavar="NAME")

    sub = command("init", "start a manifest for another C++ tree, by pairing names")
    for option, text in (
        ("--cpu", "the CPU side's files: folders or globs under DIR"),
        ("--opencl", "the OpenCL side's files; these win where both match"),
        ("--helpers", "other files whose code either side calls"),
    ):
        sub.add_argument(
            option,
            nargs="+",
            action="extend",
            default=[],
            required=option != "--helpers",
            metavar="PATTERN",
            help=text,
        )
    sub.add_argument(
        "--public",
        nargs="+",
        default=[],
        metavar="NAMESPACE",
        help="whose functions need entries (default: all but detail and the like)",
    )
    sub.add_argument(
        "--test-command",
        type=shlex.split,
        default=[],
        metavar="COMMAND",
        help="what accept runs, with the pairs' names appended",
    )
    command("install-hook", "run the check before each git commit")
    return parser


def _add(tree: Tree, args: argparse.Namespace) -> int:
    if args.mirrored:
        if len(args.names) != 1 or not (args.cpu and args.opencl and args.why):
            raise ParityError("--mirrored takes one NAME, with --cpu, --opencl and --why.")
        return enter.add_mirrored(tree, args.names[0], args.cpu, args.opencl, args.why)
    if args.cpu or args.opencl:
        raise ParityError("--cpu and --opencl go with --mirrored.")
    if args.shared:
        return enter.add_shared(tree, args.names, args.why or "")
    if not args.names:
        raise ParityError("Name the functions: add NAME... --host-only REASON")
    return enter.add_host_only(tree, args.names, args.host_only)


def _run(args: argparse.Namespace) -> int:
    root = args.root.resolve()
    if not root.is_dir():
        raise ParityError(f"{args.root} is not a folder.")
    file = args.manifest.resolve() if args.manifest else root / DEFAULT_PATH
    path = (file.relative_to(root) if file.is_relative_to(root) else file).as_posix()
    if args.command == "init":
        settings = {
            "cpu_paths": args.cpu,
            "opencl_paths": args.opencl,
            "helper_paths": args.helpers,
            "public_namespaces": args.public,
            "test_command": args.test_command,
        }
        return start(root, path, settings)
    staged = args.command == "check" and args.staged
    if staged and git.Revision(root, git.STAGED).read(path) is None:
        raise ParityError(f"--staged needs {file} to be added to git.")
    tree = Tree(git.Revision(root, git.STAGED) if staged else Folder(root), path)
    match args.command:
        case "check":
            return views.run_check(tree, args.base, args.format, args.summary)
        case "list":
            return views.run_list(tree, args.json)
        case "show":
            return views.run_show(tree, args.name)
        case "accept":
            return settle.accept(tree, list(dict.fromkeys(args.names)), args.why)
        case "defer":
            return settle.defer(tree, list(dict.fromkeys(args.names)), args.why)
        case "add":
            return _add(tree, args)
        case "remove":
            return enter.remove(tree, args.names)
    return install_hook(tree)


def main() -> int:
    args = _parser().parse_args(sys.argv[1:] or ["--help"])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except (ParityError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return status
