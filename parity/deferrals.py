"""The file of deferrals. The runtime includes it, so we read it as the compiler does.

A line is {"pair", "why"}, and then {"other", ""} for each pair that is built on the first.
"""

import re
from dataclasses import dataclass

from parity.cpp.lexer import is_string
from parity.cpp.source import Source
from parity.errors import ParityError, refuse_merge_markers


@dataclass
class Deferral:
    why: str
    dependents: list[str]
    line: int = 0


def _quote(text: str) -> str:
    # Two question marks could start a trigraph.
    return '"' + re.sub(r'(["\\]|(?<=\?)\?)', r"\\\1", text) + '"'


def _unquote(token: str) -> str:
    return re.sub(r"\\(.)", r"\1", token[1:-1])


class Deferrals:
    def __init__(self, path: str, text: str) -> None:
        refuse_merge_markers(path, text)
        self.path = path
        self.pairs: dict[str, Deferral] = {}
        source = Source(path, text)
        first = source.lines(0, 1)[0] - 1 if source.tokens else None
        self.head = [line for line in text.split("\n")[:first] if line.strip()]
        latest = None
        for i in range(0, len(source.tokens), 6):
            opener, name, comma, why, closer, end = (source.at(i + k) for k in range(6))
            line = source.lines(i, i + 1)[0]
            if opener + comma + closer + end != "{,}," or not (is_string(name) and is_string(why)):
                raise ParityError(f'{path}:{line}: expected {{"pair", "why"}}, and a comma.')
            if why == '""' and latest and latest.line == line:
                latest.dependents.append(_unquote(name))
            elif (name := _unquote(name)) in self.pairs:
                other = self.pairs[name].line
                raise ParityError(f"{path}:{line}: a duplicate of {name}, also on line {other}.")
            else:
                latest = self.pairs[name] = Deferral(_unquote(why), [], line)

    def cause(self, pair: str) -> str | None:
        """The deferred pair that keeps this one off the device."""
        through = (name for name, d in self.pairs.items() if pair in d.dependents)
        return pair if pair in self.pairs else next(through, None)

    def __str__(self) -> str:
        lines = self.head.copy()
        for name, deferral in sorted(self.pairs.items()):
            items = [(name, deferral.why), *((other, "") for other in deferral.dependents)]
            lines.append(" ".join(f"{{{_quote(pair)}, {_quote(why)}}}," for pair, why in items))
        return "".join(line + "\n" for line in lines)
