"""The language of question patterns. docs/formats.md describes it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput

from kbqa.graph.language.phrases import keys_of
from kbqa.store.language import gettext as _

LONGEST_TEXT = 100_000
LONGEST_LINE = 1_000
MOST_WORDINGS = 500  # Of one rule.
DEEPEST = 10
ANYTHING = "*"

_GRAMMAR = r"""
?line: NAME "=" choice -> definition
     | choice ("->" | "→") [COUNT] path ("&" path)* -> rule
choice: sequence ("|" sequence)*
sequence: (WORD | NAME | SLOT | ANYTHING | "(" choice ")" | optional)+
optional: "[" choice "]"
path: SLOT ("/" PROPERTY)+
COUNT: /count|сколько/i
NAME: /\$\w+/
SLOT: /\{\w+(:[^{}]+)?\}/
ANYTHING: "*"
WORD: /[\w'’]+(-[\w'’]+)*/
PROPERTY: /\^?(<[^<>\s]+>|"[^"]+"|«[^»]+»|\w+)/
%ignore /[\s?,.!？，。]/
"""


class PatternError(ValueError):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@dataclass(frozen=True)
class Slot:
    """`kind` names a class that the entity must belong to."""

    name: str
    kind: str = ""


Piece = str | Slot


@dataclass(frozen=True)
class Path:
    slot: str
    properties: tuple[str, ...]


@dataclass(frozen=True)
class Rule:
    """The answer is where all the paths meet."""

    line: int
    wordings: tuple[tuple[Piece, ...], ...]
    paths: tuple[Path, ...]
    counts: bool


@lru_cache(maxsize=16)
def parse_rules(text: str) -> tuple[Rule, ...]:
    if len(text) > LONGEST_TEXT:
        raise PatternError(1, _("The patterns are longer than %(limit)s characters.") % {"limit": LONGEST_TEXT})
    definitions: dict[str, list[tuple[Piece, ...]]] = {}
    rules = []
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        tree = _parsed(number, line)
        if tree.data == "definition":
            definitions[str(tree.children[0]).lower()] = _wordings(number, tree.children[1], definitions)
        else:
            rules.append(_rule(number, tree, definitions))
    return tuple(rules)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="line", parser="lalr")


def _parsed(number: int, line: str) -> Tree[Token]:
    if len(line) > LONGEST_LINE or line.count("(") + line.count("[") > 5 * DEEPEST:
        raise PatternError(number, _("The line is too long. Give its parts names, as in $name = word | word."))
    try:
        return _parser().parse(line)
    except UnexpectedInput as error:
        message = _("Cannot read the line at character %(column)s. A rule looks like: who founded {x} -> {x} / founded")
        raise PatternError(number, message % {"column": error.column if error.column > 0 else len(line)}) from error


def _rule(number: int, tree: Tree[Any], definitions: dict[str, list[tuple[Piece, ...]]]) -> Rule:
    question, count, *written = tree.children
    wordings = _wordings(number, question, definitions)
    paths = [Path(_slot(str(each.children[0])).name, tuple(map(str, each.children[1:]))) for each in written]
    for wording, path in product(wordings, paths):
        if not any(isinstance(piece, Slot) and piece.name == path.slot for piece in wording):
            raise PatternError(number, _("Every wording of the question must have {%(slot)s}.") % {"slot": path.slot})
    return Rule(number, tuple(wordings), tuple(paths), count is not None)


def _wordings(number: int, node: Any, definitions: dict[str, list[tuple[Piece, ...]]]) -> list[tuple[Piece, ...]]:
    if isinstance(node, Token):
        if node.type == "NAME" and node.lower() not in definitions:
            raise PatternError(number, _("%(name)s is not defined above this line.") % {"name": node})
        if node.type == "NAME":
            return definitions[node.lower()]
        return [(_slot(node),) if node.type == "SLOT" else (ANYTHING,) if node.type == "ANYTHING" else keys_of(node)]
    parts = [_wordings(number, child, definitions) for child in node.children]
    found: list[tuple[Piece, ...]] = []
    for wording in _expanded(node.data, parts):
        found.append(wording)
        if len(found) > MOST_WORDINGS or len(wording) > LONGEST_LINE:
            raise PatternError(
                number, _("The line has more than %(limit)s wordings. Split it.") % {"limit": MOST_WORDINGS}
            )
    return found


def _expanded(kind: str, parts: list[list[tuple[Piece, ...]]]) -> Iterator[tuple[Piece, ...]]:
    if kind == "sequence":
        yield from (sum(each, ()) for each in product(*parts))
    else:
        yield from (wording for part in parts for wording in part)
    if kind == "optional":
        yield ()


def _slot(token: str) -> Slot:
    name, _colon, kind = token.strip("{}").partition(":")
    return Slot(name.lower(), kind.strip())
