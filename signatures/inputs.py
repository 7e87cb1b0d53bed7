"""An argument of a call: its type, its sizes and valid numbers for it."""

import math
import random
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace

from signatures.table import Type

Rows = list[list[float]]


@dataclass(frozen=True)
class Domain:
    """By default numbers lie in (0.2, 0.8) and integers in 1..3, which suits most functions."""

    between: tuple[float, float] | None = None
    form: str = ""  # a key of FORMS
    shape: tuple[int, ...] = ()  # the last sizes, which are otherwise 3
    values: tuple[float, ...] = ()
    data_only: bool = False

    @property
    def integers(self) -> range:
        low, high = self.between or (1, 3)
        return range(math.ceil(low), math.floor(high) + 1)


def transposed(x: Rows) -> Rows:
    return [list(column) for column in zip(*x, strict=True)]


def by_row(change: Callable[[list[float]], list[float]]) -> Callable[[Rows], Rows]:
    return lambda x: [change(row) for row in x]


def symmetric(x: Rows, diagonal: float | None = None) -> Rows:
    """Positive definite, since the diagonal dominates."""
    indices = range(len(x))
    return [
        [(diagonal or 1 + x[i][i]) if i == j else x[i][j] * x[j][i] * 0.7 for j in indices]
        for i in indices
    ]


def lower(x: Rows) -> Rows:
    return [[entry * (j <= i) for j, entry in enumerate(row)] for i, row in enumerate(x)]


sum_to_one = by_row(lambda row: [entry / sum(row) for entry in row])
unit_length = by_row(lambda row: [entry / math.hypot(*row) for entry in row])
centred = by_row(lambda row: [entry - sum(row) / len(row) for entry in row])

# Each has the name of a constrained type, and makes one of its values. A vector is one row.
FORMS: dict[str, Callable[[Rows], Rows]] = {
    "ordered": by_row(sorted),
    "simplex": sum_to_one,
    "unit_vector": unit_length,
    "sum_to_zero_vector": centred,
    "sum_to_zero_matrix": lambda x: transposed(centred(transposed(centred(x)))),
    "row_stochastic_matrix": sum_to_one,
    "column_stochastic_matrix": lambda x: transposed(sum_to_one(transposed(x))),
    "cov_matrix": symmetric,
    "corr_matrix": lambda x: symmetric(x, 1),
    "cholesky_factor_cov": lower,
    "cholesky_factor_corr": lambda x: unit_length(lower(x)),
}
ONE_SIZE = ("cov_matrix", "corr_matrix", "cholesky_factor_corr")


@dataclass(frozen=True)
class Input:
    type: Type
    domain: Domain
    position: int = 0  # so that a call's arguments differ

    @property
    def name(self) -> str:
        """Equal inputs share one data variable."""
        return f"d{zlib.crc32(repr(self).encode()):08x}"

    @property
    def can_vary(self) -> bool:
        return self.type.base != "int" and not self.domain.data_only

    @property
    def is_valid(self) -> bool:
        return self.type.base != "int" or bool(self.domain.values or self.domain.integers)

    @property
    def dims(self) -> tuple[int, ...]:
        sizes = (1,) * self.type.rank + (3, 3, 3)[len(self.domain.shape) :] + self.domain.shape
        return sizes[len(sizes) - self.type.rank :]

    @property
    def form(self) -> str:
        if self.domain.form == "sum_to_zero_vector" and self.type.base == "matrix":
            return "sum_to_zero_matrix"
        return self.domain.form

    def as_data(self) -> str:
        return self.type.sized(self.dims)

    def as_parameter(self) -> str:
        """Constrained, so that gradients are compared only along the directions that are valid."""
        if not self.form or self.type.base not in ("vector", "matrix"):
            return self.as_data()
        declared = replace(self.type, base=self.form)
        return declared.sized(self.dims[:-1] if self.form in ONE_SIZE else self.dims)

    def numbers(self) -> list[float]:
        """In column-major order, with the parts of a complex number side by side."""
        count = math.prod(self.dims)
        if self.domain.values:
            return list(self.domain.values * count)[:count]
        source = random.Random(self.name)
        if self.type.base == "int":
            return [source.choice(self.domain.integers or [1]) for _ in range(count)]
        real = self.formed(source)
        if not self.type.is_complex:
            return real
        return [part for x in real for part in (x, 0 if self.form else source.uniform(-1, 1))]

    def formed(self, source: random.Random) -> list[float]:
        low, high = self.domain.between or (0.2, 0.8)
        cols = self.dims[-1] if self.dims else 1
        rows = self.dims[-2] if self.type.base_rank == 2 else 1
        shape = FORMS.get(self.form, lambda x: x)
        parts = [
            shape([[source.uniform(low, high) for _ in range(cols)] for _ in range(rows)])
            for _ in range(math.prod(self.dims) // (rows * cols))
        ]
        return [part[i][j] for j in range(cols) for i in range(rows) for part in parts]
