"""Which activations a pasted network has. Its numbers cannot say, but the words around them may."""

import re
from typing import NamedTuple

SPELLINGS = {
    "leaky_relu": r"leaky[_ ]?relu",
    "relu": r"relu|poslin|np\.maximum",
    "tanh": r"tanh|tansig",
    "sigmoid": r"sigmoide?|logistic|logsig|expit",
    "softmax": r"softmax",
    # Alone, PyTorch's Linear is a layer, and a step is one of gradient descent.
    "linear": r"identity|purelin|(?<=['\"])linear(?=['\"])|(?<=[:=] )linear(?![(\w])|linear output"
    r"|MLPRegressor",
    "step": r"heaviside|hardlim|(?<=[:=] )step(?! *[0-9])",
}
MENTION = re.compile(
    "(?<![a-z_])(?:{})(?![a-z_])".format(
        "|".join(f"(?P<{name}>{pattern})" for name, pattern in SPELLINGS.items())
    ),
    re.IGNORECASE,
)
NOT_A_USE = re.compile(r"^[ \t]*+(?:def|import|from) .*+", re.MULTILINE)
NUMBERS_ONLY = re.compile(r"[-+0-9.e\s,\[\]]{40,}+")
OUTPUT_WORDS = re.compile(r"(?<![a-z_0-9])(?:output|salida|saída)|輸出|MLPRegressor", re.IGNORECASE)


class Activations(NamedTuple):
    hidden: str | tuple[str, ...]  # one for all the layers, or one for each
    output: str


def usual_activations(outputs: int) -> Activations:
    return Activations("tanh", "sigmoid" if outputs <= 2 else "softmax")


def mentions(text: str) -> list[tuple[str, bool]]:
    """Return each activation that the text names, and whether it is said to be the output's."""
    words = NOT_A_USE.sub("", NUMBERS_ONLY.sub("\n", text))
    found = [
        (
            str(mention.lastgroup),
            mention.lastgroup == "softmax" or bool(OUTPUT_WORDS.search(clause)),
        )
        for clause in re.split(r"[\n,;]|(?<=\()| and | then ", words)
        for mention in MENTION.finditer(clause)
    ]
    if re.search("MLP(?:Classifier|Regressor)", words) and all(is_output for _, is_output in found):
        found.append(("relu", False))  # scikit-learn prints only what differs from its defaults
    return found


def as_named(named: list[tuple[str, bool]], layers: int, usual: Activations) -> Activations:
    """Share the names out among the layers, first to last. `usual` fills what they leave open."""
    outputs = [name for name, is_output in named if is_output][-1:]
    hidden = [
        name for name, is_output in named if not is_output or name not in (*outputs, "softmax")
    ]
    if not outputs and len(hidden) >= layers and (len(set(hidden)) > 1 or len(hidden) == layers):
        outputs = [hidden.pop()]
    output = outputs[-1] if outputs else usual.output
    if len(hidden) == layers - 1 and len(set(hidden)) > 1:
        return Activations(tuple(hidden), output)
    return Activations(hidden[-1] if hidden else usual.hidden, output)
