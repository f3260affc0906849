"""Find the bracketed lists of numbers in pasted text, and what each is called.

The text is only ever split and matched. NumPy's print leaves out the commas, so it is not Python.
"""

import math
import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from mlp.errors import Problem
from mlp.exchange.network_limits import MAX_PARAMETERS, too_many_parameters

MAX_CHARACTERS = 6_000_000
MAX_DEPTH = 8
MAX_LISTS = 100  # outermost lists only
MAX_LINES = 2 * MAX_PARAMETERS

Role = Literal["weights", "biases"]
ROLE_WORDS: dict[Role, str] = {
    "weights": r"(?<![a-z])(?:ws?|weights?|coefs?|coefficients?|kernel|pesos?)(?![a-z])|權重",
    "biases": r"(?<![a-z])(?:bs?|bias|biases|intercepts?|sesgos?|viés|vieses)(?![a-z])|偏差",
}

NUMBER = r"[-+]?(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
NUMERIC = re.compile(NUMBER)
CONTINUED = r"\n[ \t]*+\.\.\.:? "
COMMAND = re.compile(rf"^[ \t]*+(?:>>>|In ?\[[0-9 ]*+\]:)(.*+(?:{CONTINUED}.*+)*+)", re.MULTILINE)
TYPED_ARRAY = re.compile(rf"\s*+[\w.]++ *+= *+(?:[\[(]|[\w.]*array\(|{NUMBER}\s*+$)")
DECORATION = re.compile(
    r"(?<![\w.])(?:np\.|numpy\.)?(?:array|matrix|tensor|float\d\d|int\d\d)(?=\()"
    r"""|\bdtype=[\w.'"<>]++|\bshape=\([\d, ]*+\)|\brequires_grad=\w++"""
    r"|(?<=\w)\[\w{1,3}\]"  # the [0] of coefs_[0], and the [3] of Out[3]
)
LONE_BIAS = re.compile(
    rf"(?<![\w.])((?:b|bias|intercept)_?[0-9]*+ *+[=:] *+)({NUMBER})(,[0-9]++)?"
    r"(?=[ \t]*+(?:[,;#]|$))",
    re.MULTILINE | re.IGNORECASE,
)
DATA_NAME = re.compile(r"\b([xXyY](?:_train|_test)?) *+[=:][\s(]*+$")
LOOSE_NUMBERS = re.compile(rf"^[ \t]*+(?:{NUMBER}[ \t,;]*+)++$", re.MULTILINE)
INSIDE = re.compile(r"#.*+|[\[\]()]|[^\[\]()#]++")


@dataclass(frozen=True)
class Nest:
    """One pair of brackets. It holds numbers or further nests, never both."""

    numbers: list[float]
    nests: list["Nest"]
    depth: int  # 1 for a vector, 2 for a matrix, 3 for a list of matrices


class Printed(NamedTuple):
    role: Role | None  # what the words before it call it
    nest: Nest


def find_arrays(text: str) -> list[Printed]:
    """Return each outermost list in the text, in order."""
    if len(text) > MAX_CHARACTERS:
        raise Problem(
            "This text is longer than the limit of {limit} characters.", limit=MAX_CHARACTERS
        )
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("−", "-").replace("\xa0", " ")
    if max(map(text.count, "[(,#\n")) > MAX_LINES:
        raise too_many_parameters()
    text = COMMAND.sub(_without_command, text.removeprefix("\ufeff"))
    text = LONE_BIAS.sub(_bracketed, DECORATION.sub("", text))

    found: list[Printed] = []
    position, allowance = 0, MAX_PARAMETERS
    while (start := text.find("[", position)) >= 0:
        if len(found) == MAX_LISTS:
            raise Problem("This text holds more than the limit of {limit} lists.", limit=MAX_LISTS)
        words = text[position:start]
        _require_only_words(words)
        if data := DATA_NAME.search(words[-200:]):
            raise Problem("{name} looks like data, so paste only weights and biases.", name=data[1])
        nest, position, allowance = _read_nest(text, start, allowance)
        found.append(Printed(_role(words), nest))
    _require_only_words(text[position:])
    return found


def _without_command(match: re.Match[str]) -> str:
    """Keep weights that were typed at a prompt. Of any other command, keep what it asks for."""
    command = re.sub(CONTINUED, "\n", match[1])
    if TYPED_ARRAY.match(command) and _role(command.partition("=")[0]):
        return command
    return _role(command) or ""


def _bracketed(lone_bias: re.Match[str]) -> str:
    name, number, after_comma = lone_bias.groups()
    if after_comma:
        raise _stray_comma()
    return f"{name}[{number}]"


def _stray_comma() -> Problem:
    return Problem("A comma is out of place among the numbers; write decimals with a point: 0.5.")


def _role(words: str) -> Role | None:
    words = words[-200:].lower()
    named = [role for role, pattern in ROLE_WORDS.items() if re.search(pattern, words)]
    return named[0] if len(named) == 1 else None


def _require_only_words(between: str) -> None:
    if "]" in between:
        raise _unbalanced()
    if LOOSE_NUMBERS.search(between):
        raise Problem("Some numbers are outside square brackets; write rows as [[1, 2], [3, 4]].")


def _unbalanced() -> Problem:
    return Problem("The brackets do not match, so part of the text may have been left behind.")


def _read_nest(text: str, start: int, allowance: int) -> tuple[Nest, int, int]:
    """Return the nest that opens at `start`, where it ends, and how many more numbers may come."""
    unclosed: list[tuple[str, list[float], list[Nest]]] = []
    for match in INSIDE.finditer(text, start):
        token = match[0]
        if token in ("[", "("):
            if len(unclosed) == MAX_DEPTH:
                raise Problem("The brackets go more than {limit} deep.", limit=MAX_DEPTH)
            unclosed.append((token, [], []))
        elif token in ("]", ")"):
            opener, numbers, nests = unclosed.pop()
            if opener + token not in ("[]", "()"):
                raise _unbalanced()
            if opener == "(" and len(numbers) + len(nests) == 1:  # left by array( or float64(
                unclosed[-1][1].extend(numbers)
                unclosed[-1][2].extend(nests)
            elif unclosed:
                unclosed[-1][2].append(_nest(numbers, nests))
            else:
                return _nest(numbers, nests), match.end(), allowance
        elif not token.startswith("#"):
            numbers = _numbers(token, allowance)
            allowance -= len(numbers)
            unclosed[-1][1].extend(numbers)
    raise _unbalanced()


def _nest(numbers: list[float], nests: list[Nest]) -> Nest:
    if numbers and nests:
        raise Problem("One list holds both numbers and lists, so some brackets are missing.")
    if not numbers and not nests:
        raise Problem("One pair of brackets is empty.")
    return Nest(numbers, nests, 1 + max((nest.depth for nest in nests), default=0))


def _numbers(run: str, allowance: int) -> list[float]:
    """Read the text between two brackets."""
    if "..." in run or "…" in run:
        raise Problem(
            "NumPy left out some numbers and printed ... instead, so run {command} and print "
            "the matrices again.",
            command="import sys; np.set_printoptions(threshold=sys.maxsize)",
        )
    words = run.replace(",", " ").split(maxsplit=allowance)
    if len(words) > allowance:
        raise too_many_parameters()
    for word in words:
        if not NUMERIC.fullmatch(word) or not math.isfinite(float(word)):
            raise Problem("The matrices hold {word}, which is not a finite number.", word=word[:30])
    if "," in run and len(words) > 1 and len(words) != len(run.strip().strip(",").split(",")):
        raise _stray_comma()
    return [float(word) for word in words]
