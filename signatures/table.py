"""Stan's types, and stanc's table of signatures."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path


def split_list(text: str) -> list[str]:
    """Splits at the commas that no bracket encloses."""
    items, depth = [""], 0
    for letter in text:
        depth += (letter in "([") - (letter in ")]")
        if letter == "," and depth == 0:
            items.append("")
        else:
            items[-1] += letter
    return [item.strip() for item in items if item]


@dataclass(frozen=True)
class Type:
    base: str
    depth: int = 0  # of arrays
    members: tuple["Type", ...] = ()  # of a tuple

    @staticmethod
    def parse(text: str) -> "Type":
        if array := re.fullmatch(r"array\[(,*)\] (\w+)", text):
            return Type(array[2], len(array[1]) + 1)
        if members := re.fullmatch(r"tuple\((.*)\)", text):
            return Type("tuple", members=tuple(map(Type.parse, split_list(members[1]))))
        return Type(text)

    @property
    def base_rank(self) -> int:
        return 2 if self.base.endswith("matrix") else 1 if self.base.endswith("vector") else 0

    @property
    def rank(self) -> int:
        return self.depth + self.base_rank

    @property
    def is_complex(self) -> bool:
        return self.base.startswith("complex")

    def __str__(self) -> str:
        if self.members:
            return f"tuple({', '.join(map(str, self.members))})"
        return (f"array[{',' * (self.depth - 1)}] " if self.depth else "") + self.base

    def in_cpp(self, real: str) -> str:
        text = "int" if self.base == "int" else real
        text = f"std::complex<{text}>" if self.is_complex else text
        if self.base_rank:
            sizes = "-1, -1" if self.base_rank == 2 else "1, -1" if "row" in self.base else "-1, 1"
            text = f"Eigen::Matrix<{text}, {sizes}>"
        return "std::vector<" * self.depth + text + ">" * self.depth

    def sized(self, dims: tuple[int, ...] = ()) -> str:
        """The type in a declaration. With no dims it is empty, and so can take any size."""
        if self.members:
            return f"tuple({', '.join(member.sized() for member in self.members)})"
        sizes = [str(size) for size in dims or [0] * self.rank]
        outer, inner = ", ".join(sizes[: self.depth]), ", ".join(sizes[self.depth :])
        return (f"array[{outer}] " if outer else "") + self.base + (f"[{inner}]" if inner else "")


@dataclass(frozen=True)
class Signature:
    text: str
    name: str
    arguments: tuple[Type, ...]
    result: Type

    @property
    def is_complex(self) -> bool:
        return any(argument.is_complex for argument in self.arguments)


def read_table(stanc: Path) -> list[Signature]:
    """Every signature but those that take a function, which by_hand.py has."""
    dump = subprocess.check_output([stanc, "--dump-stan-math-signatures"], text=True)
    rows = (re.fullmatch(r"(\w+)\(([^=]*)\) => ([^=]*)", line) for line in dump.splitlines())
    return [
        Signature(row[0], row[1], tuple(map(Type.parse, split_list(row[2]))), Type.parse(row[3]))
        for row in rows
        if row
    ]
