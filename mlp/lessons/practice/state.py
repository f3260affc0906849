"""A set of questions and the answers so far. Marks are never stored: they are worked out afresh."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, field_validator, model_validator

from mlp.errors import N_, Problem
from mlp.lessons.practice import by_hand, from_sizes, ideas
from mlp.lessons.practice.dice import Dice
from mlp.lessons.practice.question import Blank, Choice, Question, Verdict
from mlp.lessons.state import Seed, State, next_seed
from mlp.lessons.typed import read_whole

MOST_QUESTIONS, MOST_PARTS = 30, 2
MOST_CHARACTERS = 80  # in one answer
MOST_BYTES = 3000  # in all the answers, so that they always fit a link


class Kind(NamedTuple):
    name: str
    ask: Callable[[Dice], Question]


KINDS = {
    "shapes": Kind(N_("Shapes through layers"), from_sizes.shapes),
    "parameters": Kind(N_("Counting parameters"), from_sizes.parameters),
    "linear": Kind(N_("Layers without activations"), ideas.linear),
    "xor": Kind(N_("XOR's hidden layer"), ideas.xor),
    "pairs": Kind(N_("Pairs of sizes"), from_sizes.pairs),
    "convention": Kind(N_("A row for each neuron"), from_sizes.convention),
    "scikit": Kind(N_("scikit-learn's hidden layers"), from_sizes.scikit),
    "forward": Kind(N_("A forward pass by hand"), by_hand.forward),
    "collapse": Kind(N_("A collapse by hand"), by_hand.collapsed),
}

Answers = Annotated[tuple[str, ...], Field(max_length=MOST_PARTS)]  # one question's, as typed


class Attempt(NamedTuple):
    """One part of a question, and what became of it."""

    name: str  # such as 3b
    part: Blank | Choice
    typed: str
    verdict: Verdict


class PracticeState(State):
    PAGE = "practice"
    VIEW = State.VIEW | {"current", "revealed"}

    tab: Literal["questions", "results", "set", "coding"] = "questions"
    # Spelt out, so that a kind added later does not change what old links ask.
    kinds: tuple[str, ...] = (
        *("shapes", "parameters", "linear", "xor", "pairs"),
        *("convention", "scikit", "forward", "collapse"),
    )
    count: Annotated[int, Field(ge=1, le=MOST_QUESTIONS)] = 9
    seed: Seed = 0
    answers: Annotated[tuple[Answers, ...], Field(max_length=MOST_QUESTIONS)] = ()
    current: Annotated[int, Field(ge=0)] = 0
    revealed: bool = False  # the current question's solution has been asked for

    @field_validator("kinds")
    @classmethod
    def _in_teaching_order(cls, kinds: tuple[str, ...]) -> tuple[str, ...]:
        if not kinds:
            raise Problem("Choose at least one kind of question.")
        if not set(kinds) <= set(KINDS):
            raise Problem("This link asks for a kind of question that this version does not have.")
        return tuple(kind for kind in KINDS if kind in kinds)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.current >= self.count or len(self.answers) > self.count:
            raise Problem("There is no such question in this set.")
        typed = [text for answers in self.answers for text in answers]
        if any(len(text) > MOST_CHARACTERS for text in typed):
            raise Problem("An answer can have at most {most} characters.", most=MOST_CHARACTERS)
        if len("".join(typed).encode()) > MOST_BYTES:
            raise Problem("These answers are too long to fit in a link. Shorten some of them.")
        return self

    def kind(self, index: int) -> str:
        """The kinds take turns."""
        return self.kinds[index % len(self.kinds)]

    def question(self, index: int) -> Question:
        kind = self.kind(index)
        return KINDS[kind].ask(Dice(self.seed, kind, index // len(self.kinds)))

    def typed(self, index: int) -> tuple[str, ...]:
        given = self.answers[index] if index < len(self.answers) else ()
        return given + ("",) * (MOST_PARTS - len(given))

    def attempts(self, index: int) -> list[Attempt]:
        parts = self.question(index).parts
        return [
            Attempt(f"{index + 1}{letter * (len(parts) > 1)}", part, typed, part.judge(typed))
            for letter, part, typed in zip("ab", parts, self.typed(index), strict=False)
        ]

    def mark(self, index: int) -> Literal["blank", "begun", "right", "wrong"]:
        """A question is right when every part of it is."""
        if not any(self.typed(index)):
            return "blank"
        marks = {attempt.verdict.mark for attempt in self.attempts(index)}
        return "right" if marks == {"right"} else "wrong" if "wrong" in marks else "begun"

    @property
    def shows_solution(self) -> bool:
        marks = {attempt.verdict.mark for attempt in self.attempts(self.current)}
        return self.revealed or marks <= {"right", "wrong"}

    def answered(self, text: str, index: int, part: int) -> Self:
        answers = [list(self.typed(k)) for k in range(max(index + 1, len(self.answers)))]
        answers[index][part] = text
        return self.but(answers=answers)

    def at(self, index: int) -> Self:
        return self.but(tab="questions", current=index, revealed=False)

    def onward(self) -> Self:
        """To the next question or, after the last, to the results."""
        is_last = self.current == self.count - 1
        return self.but(tab="results") if is_last else self.at(self.current + 1)

    def reset(self, **settings: Any) -> Self:
        """Change the kinds, the count or the seed. Answers go with their questions."""
        return self.but(answers=(), current=0, revealed=False, **settings)

    def next_set(self) -> Self:
        return self.reset(seed=next_seed(self.seed), tab="questions")

    def for_class(self) -> Self:
        return self.reset(tab="questions")

    def for_teacher(self) -> Self:
        return self.but(tab="results", current=0, revealed=False)

    def act(self, name: str, value: Any) -> Self:
        return self.at(read_whole(value))  # the stage's only buttons are the questions' numbers
