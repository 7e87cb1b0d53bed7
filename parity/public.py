"""The public functions: which exist, and which are bound to a formula."""

from collections import defaultdict
from collections.abc import Iterator

from parity.cpp.definition import Definition
from parity.cpp.index import Index
from parity.cpp.references import Reference
from parity.files import matches
from parity.manifest import Manifest


def _returns(function: Definition) -> Iterator[int]:
    """Where its own return statements start: those of its lambdas are left out."""
    source = function.source
    in_lambda_head = False
    i = function.body
    while i < function.stop:
        token = source.tokens[i]
        if token == "return":
            yield i
        in_lambda_head |= token == "[" and source.at(i - 1) in ("=", "return")
        i = source.after(i) if token == "(" or (token == "{" and in_lambda_head) else i + 1
        in_lambda_head &= token != "{"


class Public:
    def __init__(self, manifest: Manifest, index: Index) -> None:
        self.index = index
        self.binders = {d for name in manifest.setting("binders") for d in index.named(name)}
        namespaces = {
            tuple(part for part in name.split("::") if part)
            for name in manifest.setting("public_namespaces")
        }
        paths = manifest.setting("public_paths")
        found: dict[str, list[Definition]] = defaultdict(list)
        for name, definitions in index.by_name.items():
            for d in definitions if name[:-1] in namespaces else []:
                if d.name == name and (not paths or matches(d.source.path, paths)):
                    found[name[-1]] += self._functions(d)
        self.functions = {name: overloads for name, overloads in found.items() if overloads}

    def _functions(self, d: Definition) -> list[Definition]:
        if d.kind == "alias" and "=" not in d.tokens:  # a using-declaration
            return [used for used in self.index.uses(d) if used.kind == "function"]
        return [d] if d.kind == "function" else []

    def is_bound(self, function: Definition, seen: tuple[Definition, ...] = ()) -> bool:
        """Whether it returns what a binder gives, or does nothing but call a function that does."""
        source = function.source
        for i in _returns(function):
            end = i + 2
            while source.at(end) == "::":
                end += 2
            name = tuple(source.tokens[i + 1 : end : 2])
            call = source.after_angles(end) if source.at(end) == "<" else end
            after = source.after(call)
            if source.at(call) != "(" or source.at(after) != ";":
                continue
            callees = set(self.index.lookup(Reference(name, True), function)) - {function, *seen}
            only_forwards = (
                i == function.body + 1
                and after + 2 == function.stop
                and "(" not in source.tokens[call + 1 : after]
            )
            if callees & self.binders or (
                only_forwards and any(self.is_bound(d, (function, *seen)) for d in callees)
            ):
                return True
        return False

    def reaches_a_binder(self, name: str) -> bool:
        overloads = self.functions[name]
        return any(map(self.is_bound, overloads)) or bool(
            self.binders & self.index.reach(overloads, lambda _: True)
        )

    def formulas(self, name: str) -> list[Definition]:
        """The classes that its bound overloads name."""
        bound = filter(self.is_bound, self.functions[name])
        return [d for function in bound for d in self.index.uses(function) if d.kind == "type"]
