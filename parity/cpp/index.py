"""Every definition in a tree, and C++'s name lookup over them. Overloads are not told apart."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from parity.cpp.definition import Definition, Name
from parity.cpp.parser import parse
from parity.cpp.references import Reference, names_in


class Index:
    def __init__(self, texts: Mapping[str, str]) -> None:
        everything = [d for path, text in sorted(texts.items()) for d in parse(path, text)]
        types = {d.name for d in everything if d.kind == "type"}
        defined = {d.name for d in everything if d.kind != "declaration"}
        self.by_name: dict[Name, list[Definition]] = defaultdict(list)
        self.functions: dict[str, list[Definition]] = defaultdict(list)  # but not members
        self._owner: dict[Definition, Name] = {}
        self._uses: dict[Definition, set[Definition]] = {}
        for d in everything:
            # A declaration adds nothing to its definition but default arguments.
            if d.kind == "declaration" and d.name in defined and "=" not in d.tokens:
                continue
            owners = (d.name[:k] for k in range(1, len(d.name)) if d.name[:k] in types)
            if owner := next(owners, None):
                self._owner[d] = owner
                self.by_name[owner].append(d)
                continue
            self.by_name[d.name].append(d)
            if d.kind == "function":
                self.functions[d.name[-1]].append(d)
            for enumerator in d.enumerators:
                self.by_name[(*d.name[:-1], enumerator)].append(d)
            if d.kind == "function" and not d.name[-1].isidentifier():
                # No token names an operator where it is used, so it goes with its operands' class.
                for token in set(d.source.tokens[d.start : d.body]):
                    if (operand := (*d.name[:-1], token)) in types:
                        self.by_name[operand].append(d)

    def named(self, name: str) -> list[Definition]:
        return self.by_name.get(tuple(name.removeprefix("::").split("::")), [])

    def lookup(self, reference: Reference, user: Definition) -> list[Definition]:
        name = reference.name
        scopes = [user.name[:k] for k in range(len(user.name) - 1, -1, -1)]
        usings = user.usings + names_in(user).usings
        opened = [scope + using for using in usings for scope in scopes]
        for scope in scopes + opened:
            for length in range(len(name), 0, -1):
                if found := self.by_name.get(scope + name[:length]):
                    if found[0].source.at(found[0].start) == "namespace" and len(name) > 1:
                        return self.lookup(Reference(name[1:], reference.is_call), found[0])
                    return found
        if not reference.is_call or len(name) > 1:
            return []
        # The call is found through its arguments' namespaces: any under the same outermost one.
        outermost = user.name[:-1][:1]
        return [d for d in self.functions.get(name[0], []) if d.name[: len(outermost)] == outermost]

    def uses(self, user: Definition) -> set[Definition]:
        if user not in self._uses:
            members = set(names_in(user).members)
            for part in self.by_name[self._owner[user]] if user in self._owner else []:
                members |= names_in(part).members
            self._uses[user] = {
                found
                for reference in names_in(user).used
                if reference.name[0] not in members
                for found in self.lookup(reference, user)
                if found.kind != "concept"
            }
        return self._uses[user]

    def reach(
        self, roots: Iterable[Definition], follow: Callable[[Definition], bool]
    ) -> set[Definition]:
        """The roots and all that they use, directly or not, as far as `follow` allows."""
        reached = set(roots)
        waiting = list(reached)
        while waiting:
            fresh = [d for d in self.uses(waiting.pop()) - reached if follow(d)]
            reached.update(fresh)
            waiting += fresh
        return reached
