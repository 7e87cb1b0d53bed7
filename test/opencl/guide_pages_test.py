"""The C++ in the guides is that of guide_test.cpp, which compiles and runs it."""

import re

import pytest

from tools.setup import ROOT


@pytest.mark.parametrize("page", ["adding.md", "generator.md"])
def test_each_block_is_in_the_tested_source(page):
    source = "".join((ROOT / "test/opencl/guide_test.cpp").read_text().split())
    blocks = re.findall(r"```cpp\n(.*?)```", (ROOT / "doc" / page).read_text(), re.DOTALL)
    assert blocks
    for block in blocks:
        assert "".join(block.split()) in source, block
