"""Installs the check as git's pre-commit hook."""

import shlex

from parity import git
from parity.errors import ParityError
from parity.tree import OWN_ROOT, Tree
from tools.files import replace


def install_hook(tree: Tree) -> int:
    hooks = git.answer(tree.root, "rev-parse", "--git-path", "hooks")
    if not hooks:
        raise ParityError(f"{tree.root} is not in a git repository.")
    line = tree.command("check", "--staged")
    # git runs a hook at the top of the work tree, so Gemel's own serves every work tree.
    if tree.root != OWN_ROOT or git.answer(tree.root, "rev-parse", "--show-prefix"):
        line = line.replace("./parityCheck.py", shlex.quote(str(OWN_ROOT / "parityCheck.py")), 1)
    hook = tree.root / hooks / "pre-commit"
    if not hook.exists():
        replace(hook, f"#!/bin/sh\nexec {line}\n".encode())
        hook.chmod(0o755)
    elif line.encode() not in hook.read_bytes():
        raise ParityError(f"{hook} exists already. Add this line to it:\n{line} || exit 1")
    print(f"{hook} checks what is staged before each commit.")
    return 0
