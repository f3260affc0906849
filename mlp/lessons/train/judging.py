"""Judging a run fairly: stop where the validation rows say, and look at the test rows once."""

from mlp.language import _
from mlp.pictures.numbers import filled, numbers, percents
from mlp.pictures.scene import Button, Group, Panel, Text
from mlp.runs.plan_runs import Timeline
from mlp.runs.scores import Score

LEAST_GAIN = 0.001  # of validation loss: the last decimal that is shown


def figure(found: Score, by_accuracy: bool) -> list[str]:
    return percents(found.accuracy) if by_accuracy else numbers(found.loss, 3)


def early_stop(run: Timeline) -> list[Panel]:
    """Offer to end the run at its best epoch, if it has got worse since."""
    loss, best = run.validation.loss, run.best
    if not best or run.progress < 1 or loss[-1] - loss[best] < LEAST_GAIN:
        return []
    said = Text(_("The best epoch was {epoch}.", epoch=run.epochs[best]), "strong", answer=True)
    return [Group([said, Button(_("Stop there"), "best", look="small")], "heading")]


def final_score(run: Timeline, tested: Score) -> Text:
    has_classes = bool(run.task.training.labels)
    template = _("Test accuracy: {figure}") if has_classes else _("Test loss: {figure}")
    return Text(filled(template, figure=figure(tested, has_classes)), "strong", answer=True)


def way_to_test(run: Timeline) -> list[Panel]:
    """A button that uncovers the test score or, if a two-way split never covered it, covers it."""
    if run.task.is_two_way and len(run.task.validation) > 1:
        return [Button(_("Add validation rows"), "split", look="small")]
    return [Button(_("Show the test score"), "test", look="small")] if len(run.task.test) else []


def why_once() -> str:
    return _("Look only once: if test rows guide your choices, their score is no longer fair.")
