"""The names that a definition uses without declaring them itself.

Where the tokens leave doubt, a name counts as used: a missed call is worse than a spare one.
"""

from functools import cache
from typing import NamedTuple

from parity.cpp.definition import Definition, Name
from parity.cpp.lexer import directive_tokens

_TYPE_WORDS = frozenset("auto bool char double float int long short signed unsigned void".split())  # noqa: SIM905
_KEYWORDS = _TYPE_WORDS | frozenset(
    """alignas alignof and break case catch class co_await co_return co_yield concept const
    const_cast consteval constexpr constinit continue decltype default delete do dynamic_cast else
    enum explicit extern false final for friend goto if inline mutable namespace new noexcept not
    nullptr operator or override private protected public register reinterpret_cast requires return
    sizeof static static_assert static_cast struct switch template this thread_local throw true try
    typedef typename union using virtual volatile while xor""".split()  # noqa: SIM905
)
_DECLARATORS = frozenset(["&", "&&", "*", "..."])


class Reference(NamedTuple):
    name: Name
    is_call: bool


class Names(NamedTuple):
    used: frozenset[Reference]
    members: frozenset[str]  # of a class
    usings: tuple[Name, ...]  # the namespaces that it opens


def _ends_template_arguments(tokens: list[str], i: int) -> bool:
    """Whether the `>` at i does, rather than compare two values."""
    angles = parentheses = 0
    while parentheses >= 0 and tokens[i] not in (";", "{", "}", "&&", "||", "?", ":", "="):
        parentheses += (tokens[i] == ")") - (tokens[i] == "(")
        if parentheses == 0:
            angles += (tokens[i] == ">") - (tokens[i] == "<")
            if angles == 0:
                return tokens[i - 1].isidentifier()
        i -= 1
    return False


def _declares(tokens: list[str], i: int, in_signature: bool) -> bool:
    """Whether the identifier at i is the name of a new variable, parameter or member."""
    k = i - 1
    while tokens[k] in _DECLARATORS:
        k -= 1
    before, following = tokens[k], tokens[i + 1]
    if before in _TYPE_WORDS:
        return True
    if before in ("class", "typename", "struct", "using"):
        return following in (",", ">", "=", "{", ":")
    if before == ">":
        return _ends_template_arguments(tokens, k) and (
            k == i - 1 or following in ("=", "{", ":") or (in_signature and following in (",", ")"))
        )
    if not before.isidentifier() or before in _KEYWORDS:
        return False
    if k == i - 1:
        return not (before.isupper() and len(before) > 2)  # a macro may precede a call
    return tokens[k - 1] == "const" or (following == "=" and tokens[k - 1] in (";", "{", "}"))


@cache
def names_in(definition: Definition) -> Names:
    tokens = [";"]
    for token in definition.tokens:
        tokens += [*directive_tokens(token)[1:], ";"] if token[0] == "#" else [token]
    tokens += [";", ";"]
    body = definition.body - definition.start + 1
    used: set[Reference] = set()
    members: set[str] = set()
    usings: list[Name] = []
    scopes: list[set[str]] = [set()]
    pending: set[str] = set()  # declared in parentheses, for the statement that follows them
    in_enum = False
    for i, token in enumerate(tokens):
        in_enum = token == "enum" or (in_enum and token not in ("}", ";"))
        if not token.isidentifier():
            if token == "(":
                scopes.append(set())
            elif token == "{":
                scopes.append(pending)
                pending = set()
            elif token == ";":
                pending = set()
            elif token in (")", "}") and len(scopes) > 1:
                closed = scopes.pop()
                pending = pending | closed if token == ")" else set()
            continue
        before = tokens[i - 1]
        if token in _KEYWORDS or before in (".", "template") or (before == "->" and i > body):
            continue
        if before == "::" and (tokens[i - 2] in (">", ")") or _is_name(tokens[i - 2])):
            continue
        if in_enum and before in ("{", ","):
            continue
        if before == tokens[i - 2] == "[" and tokens[i + 1] == "]":  # an attribute
            continue
        end = i + 1
        while tokens[end] == "::" and tokens[end + 1].isidentifier():
            end += 2
        name = tuple(tokens[i:end:2])
        if before == "namespace":
            usings.append(name)
        elif len(name) == 1 and _declares(tokens, i, i < body):
            if i > body or token != definition.name[-1]:
                scopes[-1].add(token)
            if definition.kind == "type" and i > body and len(scopes) == 2:
                members.add(token)
        elif token not in pending and not any(token in scope for scope in scopes):
            used.add(Reference(name, tokens[end] in ("(", "<")))
            if before == "using" and tokens[end] == ";":
                scopes[-1].add(name[-1])
    return Names(frozenset(used), frozenset(members), tuple(usings))


def _is_name(token: str) -> bool:
    return token.isidentifier() and token not in _KEYWORDS
