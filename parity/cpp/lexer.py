"""Splits C++ or OpenCL C into the standard's preprocessing tokens.

A directive is one token. `>>` is two, as it is at the end of nested template arguments.
"""

import re
from collections.abc import Iterable

_COMMENT = r"//(?:\\\n|[^\n])*|/\*.*?(?:\*/|\Z)"
_RAW_STRING = r'(?:u8|[uUL])?R"(?P<delimiter>[^\s()\\]{0,16})\(.*?(?:\)(?P=delimiter)"|\Z)'
_QUOTED = r"""(?:u8|[uUL])?(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+')"""
_IDENTIFIER = r"[^\W\d]\w*"
_NUMBER = r"\.?\d(?:[eEpP][+-]|'\w|[\w.])*"
_PUNCTUATOR = r"::|->\*?|\.\.\.|<=>|<<=?|\+\+|--|&&|\|\||\#\#|[-+*/%&|^<>=!]=|.|\Z"
_DIRECTIVE = rf"\#(?:{_COMMENT}|{_QUOTED}|\\\n|[^\n])*"


def _scanner(*kinds: str) -> re.Pattern[str]:
    return re.compile(rf"\s*(?:(?:{_COMMENT}|\\\n)\s*)*({'|'.join(kinds)})", re.DOTALL)


_IN_DIRECTIVE = _scanner(_RAW_STRING, _QUOTED, _IDENTIFIER, _NUMBER, _PUNCTUATOR)
_IN_FILE = _scanner(_RAW_STRING, _QUOTED, _IDENTIFIER, _NUMBER, _DIRECTIVE, _PUNCTUATOR)


def tokenize(text: str) -> list[str]:
    return [token for token, _ in _IN_FILE.findall(text) if token]


def offsets(text: str) -> list[int]:
    """Where each token of tokenize(text) starts."""
    return [match.start(1) for match in _IN_FILE.finditer(text)]


def directive_tokens(directive: str) -> list[str]:
    """The tokens after the `#`."""
    return [token for token, _ in _IN_DIRECTIVE.findall(directive, 1) if token]


def is_string(token: str) -> bool:
    return len(token) > 1 and token[0] == token[-1] == '"'


def canonical(tokens: Iterable[str]) -> list[str]:
    """Also removes the layout within directives, split strings, and code kept in raw strings."""
    result: list[str] = []
    for token in tokens:
        if token[0] == "#":
            result += ["#", *canonical(t.replace("#", "%:") for t in directive_tokens(token)), "\n"]
        elif token[-1] != '"':
            result.append(token)
        elif token.partition('"')[0].endswith("R"):
            inside = token[token.find("(") + 1 : token.rfind(")")]
            is_code = ";" in inside or "#define" in inside
            result += ['R"(', *(canonical(tokenize(inside)) if is_code else [inside]), ')"']
        elif result and is_string(token) and is_string(result[-1]):
            result[-1] = result[-1][:-1] + token[1:]
        else:
            result.append(token)
    return result
