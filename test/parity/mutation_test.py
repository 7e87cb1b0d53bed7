"""Edits to Gemel's own sources flag exactly the pairs that they should."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from parity.cpp.lexer import offsets
from parity.files import Folder
from parity.findings import check
from parity.history import History
from parity.manifest import SIDES
from parity.settle import record
from parity.tree import OWN_ROOT, Tree

# The fingerprints are taken afresh, so these tests also hold while a pair waits to be settled.
GEMEL = Tree(Folder(OWN_ROOT))
GEMEL.deferrals.pairs.clear()
for pair in GEMEL.pairs.entries:
    record(GEMEL, pair, "")

SWAPS = {"+": "-", "-": "+", "*": "/", "0": "1", "1": "2", "return": "throw", "const": "volatile"}


def with_texts(texts):
    tree = Tree(GEMEL.files, manifest=GEMEL.manifest)
    tree.texts, tree.deferrals = texts, GEMEL.deferrals
    return tree


def flagged(texts):
    tree = with_texts(texts)
    return {name: tree.state(name) for name in tree.pairs.entries if tree.state(name) != "ok"}


def mutated(definition):
    """The sources, with one token of this definition changed."""
    source = definition.source
    for i in range(definition.body, definition.stop):
        old = source.tokens[i]
        new = SWAPS.get(old, old)
        if old.startswith(('R"', "#define")):
            new = old.replace("(", "(-", 2 if old[0] == "R" else 1)
        if new != old:
            at = offsets(source.text)[i]
            text = source.text[:at] + new + source.text[at + len(old) :]
            return GEMEL.texts | {source.path: text}
    raise AssertionError(f"nothing to change in {definition}")


def sample_of_pairs():
    """Every pair, but only one from each file of twins/, whose pairs are many and alike."""
    paths = {p: GEMEL.pairs.sides(p)["opencl"].roots[0].source.path for p in GEMEL.pairs.entries}
    return list({path if "/twins/" in path else p: p for p, path in paths.items()}.values())


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("pair", sample_of_pairs())
def test_one_token_on_one_side_flags_that_pair_alone(pair, side):
    root = GEMEL.pairs.sides(pair)[side].roots[0]
    assert flagged(mutated(root)) == {pair: f"{side}-changed"}


@pytest.mark.parametrize(
    ("helper", "side", "pairs"),
    [
        ("gemel::host::confine", "cpu", ["branch"]),
        ("gemel::host::any", "cpu", ["branch", "iterate"]),
        ("GEMEL_VECTOR_BINARY", "cpu", ["primitive.atan2", "primitive.hypot", "primitive.pow"]),
        ("gemel::host::sum_spans", "cpu", ["sum_driver"]),
        ("gemel::opencl::finish_sum", "opencl", ["sum_driver", "glm_driver"]),
        ("gemel::opencl::elements_source", "opencl", ["element_loop"]),
        ("gemel::opencl::glm_source", "opencl", ["glm_driver"]),
        ("gemel::common_size", "both sides call it", []),
        ("gemel::host::stored_by_sum", "both sides call it", []),
        ("gemel::Normal", "a shared formula", []),
    ],
)
def test_a_helper_flags_the_pairs_that_rely_on_it(helper, side, pairs):
    texts = mutated(GEMEL.index.named(helper)[0])
    assert flagged(texts) == dict.fromkeys(pairs, f"{side}-changed")


def test_a_driver_is_one_finding_that_lists_its_functions():
    tree = with_texts(mutated(GEMEL.index.named("gemel::host::sum_spans")[0]))
    (finding,) = (f for f in check(tree, History(tree)) if f.changes)
    assert finding.name == "sum_driver"
    assert {"normal_lpdf", "gamma_lcdf"} <= set(finding.affected)
    assert not {"sqrt", "normal_rng"} & set(finding.affected)


def test_a_primitive_affects_only_the_functions_that_use_it():
    assert {"log", "normal_lpdf"} <= set(GEMEL.affected("primitive.log"))
    assert not {"add", "floor"} & set(GEMEL.affected("primitive.log"))


def test_comments_flag_nothing():
    # Every line gains a comment, those of the OpenCL C in raw strings included.
    texts = {
        path: "".join(
            line + ("\n" if line.endswith("\\") else " /* it's { new */\n")
            for line in text.split("\n")
        )
        for path, text in GEMEL.texts.items()
    }
    assert flagged(texts) == {}


def test_another_format_flags_nothing(tmp_path):
    shutil.copytree(OWN_ROOT / "stan", tmp_path / "stan")
    paths = {d.source.path for d in GEMEL.pairs.owner}
    style = "{BasedOnStyle: GNU, Standard: Latest, ColumnLimit: 60, SortUsingDeclarations: false}"
    formatter = Path(sys.executable).with_name("clang-format")
    subprocess.run([formatter, "-i", f"--style={style}", *paths], cwd=tmp_path, check=True)
    texts = Folder(tmp_path).sources(["stan/math"])
    assert all(texts[path] != GEMEL.texts[path] for path in paths)
    assert flagged(texts) == {}


def test_an_unrelated_function_in_the_same_file_flags_nothing():
    unrelated = "namespace gemel::host { inline double unrelated(double x) { return exp(x); } }\n"
    paths = {d.source.path for d in GEMEL.pairs.owner}
    assert flagged(GEMEL.texts | {path: unrelated + GEMEL.texts[path] for path in paths}) == {}


def test_moving_code_between_files_flags_nothing():
    moved = GEMEL.index.named("gemel::host::sum_spans")[0]
    code = "\n".join(moved.text)
    texts = GEMEL.texts | {
        moved.source.path: moved.source.text.replace(code, ""),
        "stan/math/elsewhere.hpp": f"namespace gemel {{ namespace host {{\n{code}\n}} }}",
    }
    assert flagged(texts) == {}
