"""Finds the definitions at namespace scope. It expands no macro, and reads every arm of an #if."""

from functools import cache

from parity.cpp.definition import Definition, Kind, Name
from parity.cpp.source import CLOSERS, Source

_TYPE_KEYS = frozenset(["struct", "class", "union", "enum"])
_TAKE_PARENTHESES = frozenset(
    [
        *["decltype", "alignas", "noexcept", "explicit", "sizeof", "static_assert", "throw"],
        *["asm", "__asm__", "__attribute__", "__declspec", "_Pragma"],
    ]
)
_CONTINUE_A_SIGNATURE = frozenset(
    ["{", ";", ":", "=", "->", "const", "noexcept", "requires", "try"]
)


@cache
def parse(path: str, text: str) -> list[Definition]:
    return _Parser(Source(path, text)).definitions


class _Parser:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.usings: tuple[Name, ...] = ()
        self.definitions = [
            Definition((words[1],), "macro", source, i, i, i + 1)
            for i, words in source.directives.items()
            if words[0] == "define" and len(words) > 1
        ]
        self.block((), 0, len(source.tokens))

    def block(self, scope: Name, i: int, stop: int) -> None:
        at = self.source.at
        while i < stop:
            token = at(i)
            if token[0] == "#" or token == ";" or token in CLOSERS:
                i += 1
            elif token == "namespace":
                i = self.namespace(scope, i)
            elif token == "extern" and at(i + 2) == "{" and at(i + 1).startswith('"'):
                i += 3
            elif token == "using" and at(i + 1) == "namespace":
                end = self.statement_end(i)
                self.usings += (self.identifiers(i + 2, end),)
                i = end
            else:
                i = self.declaration(scope, i, stop)

    def identifiers(self, i: int, stop: int) -> Name:
        """Those outside brackets."""
        found = []
        while i < stop:
            if self.source.at(i).isidentifier() and self.source.at(i + 1) != "(":
                found.append(self.source.at(i))
            i = self.source.after(i)
        return tuple(found)

    def namespace(self, scope: Name, start: int) -> int:
        source = self.source
        i = start
        while source.at(i) not in ("{", "=", ";", ""):
            i = source.after(i)
        name = () if source.at(start - 1) == "inline" else self.identifiers(start + 1, i)
        if source.at(i) == "{":
            end = source.closer.get(i, len(source.tokens))
            self.block(scope + name, i + 1, end)
            return end + 1
        end = self.statement_end(i)
        self.usings += (self.identifiers(i, end),)
        return self.add(scope, name, "alias", start, i, end)

    def statement_end(self, i: int) -> int:
        while (token := self.source.at(i)) not in (";", "") and token not in CLOSERS:
            i = self.source.after(i)
        return i + (token == ";")

    def after_requires(self, i: int) -> int:
        source, at = self.source, self.source.at
        while True:
            i += 1
            if at(i) == "requires":
                i = source.after(source.after(i + 1) if at(i + 1) == "(" else i + 1)
            elif at(i) == "(":
                i = source.after(i)
            else:
                i += 2 if at(i) == "::" else 1
                while at(i) in ("::", "<"):
                    i = i + 2 if at(i) == "::" else source.after_angles(i)
            if at(i) not in ("&&", "||", "and", "or"):
                return i

    def declaration(self, scope: Name, start: int, stop: int) -> int:
        """Reads up to the end of the name, and returns the position after the whole."""
        source, at = self.source, self.source.at
        name: Name = ()
        kind: Kind = "variable"
        i = start
        while i < stop and (token := at(i)) not in ("=", ";", "{", ":") and token not in CLOSERS:
            if token == "namespace":
                return i
            if token == "requires":
                i = self.after_requires(i)
            elif token == "<":
                i = source.after_angles(i)
            elif token == "operator":
                end = i + 2
                while at(end) not in ("(", ";", ""):
                    end += 1
                last = "".join(source.tokens[i:end])
                name = (*name, last) if at(i - 1) == "::" else (last,)
                if at(end) == ";":
                    return self.add(scope, name, "alias", start, end, end + 1)
                return self.function(scope, name, start, end)
            elif token == "(":
                end = source.after(i)
                if at(i + 1) in ("*", "&") and at(end) in ("(", "["):  # a pointer to a function
                    name = self.identifiers(i + 1, end)[-1:]
                    return self.add(scope, name, kind, start, end, self.statement_end(end))
                is_macro = at(i - 1).isupper() and at(end) not in _CONTINUE_A_SIGNATURE
                if i == start + 1 and at(start).isupper() and at(end) != "{":
                    # A macro that stamps out code is named for its first argument.
                    name = (at(i + 1),) if at(i + 1).islower() and at(i + 1).isidentifier() else ()
                    return self.add(scope, name, "function", start, i, end)
                if at(i - 1) not in _TAKE_PARENTHESES and not is_macro:
                    return self.function(scope, name, start, i)
                i = end
            else:
                if token in _TYPE_KEYS:
                    kind, name = "type", ()
                elif token in ("using", "concept"):
                    kind = "alias" if token == "using" else "concept"
                elif token.isidentifier() and token != "final" and token not in _TAKE_PARENTHESES:
                    name = (
                        (*name, token)
                        if "::" in (at(i - 1), at(i - 1 - (at(i - 1) == "~")))
                        else (token,)
                    )
                i = source.after(i)
        return self.object(scope, name, kind, start, i)

    def object(self, scope: Name, name: Name, kind: Kind, start: int, i: int) -> int:
        """A type, variable, alias or concept, whose name ends at i."""
        at = self.source.at
        end = max(self.statement_end(i), start + 1)
        if kind == "type" and at(i) in (";", "="):
            if at(i - 2) in _TYPE_KEYS:
                return end
            kind = "variable"
        elif kind == "type" and at(end - 2).isidentifier() and (not name or at(start) == "typedef"):
            name = (at(end - 2),)
        elif kind == "alias" and at(i) == ";":
            name = name[-1:]
        enumerators = []
        head = self.source.tokens[start:i]
        if "enum" in head and "class" not in head and "struct" not in head:
            enumerators = [at(k) for k in range(i, end) if at(k - 1) in ("{", ",")]
            name = name or tuple(enumerators[:1])
        self.add(scope, name, kind, start, i, end)
        if enumerators:
            self.definitions[-1].enumerators = enumerators
        return end

    def function(self, scope: Name, name: Name, start: int, parameters: int) -> int:
        source, at = self.source, self.source.at
        i = source.after(parameters)
        in_initializers = False
        while (token := at(i)) not in (";", "") and token not in CLOSERS:
            if token == "requires":
                i = self.after_requires(i)
                continue
            if token == "{" and not (in_initializers and at(i - 1) not in (")", "}", "...")):
                end = source.after(i)
                while at(end) == "catch":
                    end = source.after(source.after(end + 1))
                return self.add(scope, name, "function", start, i, end)
            if token.isupper() and at(i + 1) == "(" and not in_initializers:
                end = source.after(i + 1)
                if at(end) not in _CONTINUE_A_SIGNATURE:  # the macro supplies the body
                    return self.add(scope, name, "function", start, i, end)
            in_initializers |= token == ":"
            i = source.after(i)
        return self.add(scope, name, "declaration", start, i, i + (token == ";"))

    def add(self, scope: Name, name: Name, kind: Kind, start: int, body: int, stop: int) -> int:
        if name:
            self.definitions.append(
                Definition(scope + name, kind, self.source, start, body, stop, self.usings)
            )
        return stop
