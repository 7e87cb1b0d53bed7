"""Something that a file defines at namespace scope."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from parity.cpp.lexer import canonical
from parity.cpp.source import Source

Kind = Literal["function", "type", "variable", "alias", "concept", "macro", "declaration"]
Name = tuple[str, ...]


class Location(NamedTuple):
    file: str
    first_line: int
    last_line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.first_line}"


@dataclass(eq=False)
class Definition:
    """A class is one definition, with the members that it defines in place."""

    name: Name
    kind: Kind
    source: Source
    start: int
    body: int  # the first token after the signature
    stop: int
    usings: tuple[Name, ...] = ()  # the namespaces that using-directives have opened
    enumerators: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return "::".join(self.name)

    @property
    def tokens(self) -> list[str]:
        return self.source.tokens[self.start : self.stop]

    @cached_property
    def digest(self) -> str:
        words = [*self.name, *canonical(self.source.conditions(self.start) + self.tokens)]
        return hashlib.sha256("\0".join(words).encode()).hexdigest()

    @cached_property
    def location(self) -> Location:
        return Location(self.source.path, *self.source.lines(self.start, self.stop))

    @property
    def text(self) -> list[str]:
        _, first, last = self.location
        return self.source.text.split("\n")[first - 1 : last]
