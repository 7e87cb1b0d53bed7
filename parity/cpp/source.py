"""One file's tokens, with its brackets matched and its directives read."""

from bisect import bisect_left
from functools import cached_property

from parity.cpp.lexer import directive_tokens, offsets, tokenize

OPENERS = frozenset("([{")
CLOSERS = frozenset(")]}")


class Source:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self.tokens = tokenize(text)
        self.closer: dict[int, int] = {}
        self.directives: dict[int, list[str]] = {}
        self._match_brackets()

    def _match_brackets(self) -> None:
        """Each arm of an #if starts from the brackets that were open before it."""
        unclosed: list[int] = []
        before_if: list[list[int]] = []
        for i, token in enumerate(self.tokens):
            if token in OPENERS:
                unclosed.append(i)
            elif token in CLOSERS:
                if unclosed:
                    self.closer[unclosed.pop()] = i
            elif token[0] == "#":
                words = self.directives[i] = directive_tokens(token) or [""]
                if words[0].startswith("if"):
                    before_if.append(unclosed.copy())
                elif words[0].startswith("el") and before_if:
                    unclosed = before_if[-1].copy()
                elif words[0] == "endif" and before_if:
                    before_if.pop()

    def at(self, i: int) -> str:
        return self.tokens[i] if 0 <= i < len(self.tokens) else ""

    def after(self, i: int) -> int:
        """The position after this token, or after the bracket that closes it."""
        return self.closer.get(i, i) + 1

    def after_angles(self, i: int) -> int:
        """The position after the template arguments that open at i."""
        depth = 0
        # If a less-than was taken for a bracket, the list ends where it came closest to closing.
        best, least = i + 1, len(self.tokens)
        while (token := self.at(i)) not in ("", ";") and token not in CLOSERS:
            if token == "<" and (depth == 0 or self.at(i - 1).isidentifier()):
                depth += 1
            elif token == ">":
                depth -= 1
                if depth == 0:
                    return i + 1
                if depth < least:
                    best, least = i + 1, depth
            i = self.after(i)
        return best

    def conditions(self, position: int) -> list[str]:
        """The #if and #else lines that hold at a position, apart from an include guard."""
        nest: list[list[str]] = []
        for i, words in self.directives.items():
            if i >= position:
                break
            if words[0].startswith("if"):
                is_guard = self.directives.get(i + 1, [])[:1] == ["define"] and (
                    self.directives[i + 1][1:] == words[1:] and words[0] == "ifndef"
                )
                nest.append([] if is_guard else [self.tokens[i]])
            elif words[0].startswith("el") and nest:
                nest[-1].append(self.tokens[i])
            elif words[0] == "endif" and nest:
                nest.pop()
        return [line for lines in nest for line in lines]

    @cached_property
    def _offsets(self) -> list[int]:
        return offsets(self.text)

    @cached_property
    def _line_ends(self) -> list[int]:
        ends = [-1]
        for line in self.text.split("\n"):
            ends.append(ends[-1] + len(line) + 1)
        return ends

    def lines(self, start: int, stop: int) -> tuple[int, int]:
        """The first and last line, counted from 1, of tokens[start:stop]."""
        end = self._offsets[stop - 1] + len(self.tokens[stop - 1]) - 1
        return bisect_left(self._line_ends, self._offsets[start]), bisect_left(self._line_ends, end)
