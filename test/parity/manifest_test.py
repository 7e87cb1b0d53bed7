"""The manifest and the deferrals as text: what is read, and what is refused with its line."""

import pytest

from parity.deferrals import Deferrals
from parity.errors import ParityError
from parity.manifest import parse_manifest

TEXT = """\
# A comment.
format = 1
cpu_paths = host 'more host'
opencl_paths = device

# About dot.
dot: mirrored
  cpu = blas::dot
  opencl = cl::dot
  why = a = b, and c: d
operator==: host-only, a = b, and c: d
sum: shared
"""


def test_it_is_written_as_it_was_read():
    manifest = parse_manifest("m", TEXT.encode())
    assert manifest.setting("cpu_paths") == ["host", "more host"]
    assert manifest.entries["operator=="].reason == manifest.entries["dot"].fields["why"]
    assert str(manifest) == TEXT


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", " \t\n"),
        TEXT.replace("  ", "\t"),
        "\n\n" + TEXT.replace("sum:", "\n\nsum:").rstrip(),
    ],
)
def test_it_reads_the_same_however_it_was_saved(text):
    assert str(parse_manifest("m", text.encode())) == TEXT


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("sum:", "<<<<<<< HEAD\nsum:", "m:12: a merge marker"),
        ("sum:", "dot:", "m:12: a duplicate of dot, which is also on line 7"),
        ("  why", "  cpu", "m:10: a duplicate `cpu`, which is also on line 8"),
        ("format = 1", "format = 2\nnew syntax", "m:2: the format is 2, .* Update the tool"),
        ("format = 1\n", "", "m:2: expected `format = 1`"),
        ("opencl_paths", "opencl_path", "m:4: .* Did you mean opencl_paths"),
        ("= device", "= ../device", "m:4: ../device must be a path inside the root"),
        ("'more host'", "'more", "m:3: No closing quotation"),
        ("  opencl = cl::dot\n", "", "m:7: dot needs `opencl = "),
        ("sum: shared", "sum: sharde", "m:12: the kind is 'sharde'"),
        ("sum: shared", "sum: host-only", "m:12: sum needs a reason"),
        ("sum: shared", "sum shared", "m:12: expected `NAME: KIND`"),
        ("sum: shared", "sum: shared\n  cpu = a", "m:13: `cpu` belongs to a mirrored pair"),
        ("About", "\xe9", "m:6: this is not UTF-8"),
    ],
)
def test_damage_is_named_with_its_line(old, new, message):
    with pytest.raises(ParityError, match=message):
        parse_manifest("m", TEXT.replace(old, new).encode("latin-1"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("=======", "d:3: a merge marker"),
        ('{"a", "again"},', "d:3: a duplicate of a, also on line 2"),
        ('{"b", "no comma"}', "d:3: expected"),
        ("#if 0", "d:3: expected"),
    ],
)
def test_damaged_deferrals_are_named_with_their_line(line, message):
    with pytest.raises(ParityError, match=message):
        Deferrals("d", f'// A comment.\n{{"a", "why"}},\n{line}\n')
