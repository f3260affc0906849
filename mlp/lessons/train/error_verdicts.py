"""What a pair of error curves says, in words."""

import numpy as np

from mlp.arrays import Array
from mlp.language import _
from mlp.pictures.numbers import number, percent
from mlp.runs.sweeps import Sweep
from mlp.runs.tasks import Task

LEAST_DIFFERENCE, LEAST_RATIO = 0.02, 1.15  # less than either may well be chance


def in_words(error: float, task: Task) -> str:
    return percent(error) if task.training.labels else number(error, 3)


def _exceeds(error: float, other: float) -> bool:
    return error > max(other + LEAST_DIFFERENCE, other * LEAST_RATIO)


def verdict(sweep: Sweep) -> list[str]:
    task, values = sweep.task, [trial.value for trial in sweep.plan.trials]
    if any(result.has_diverged for result in sweep.results):
        return [_("Some of these runs diverged, so the curves say little. Try a lower rate.")]
    if task.is_two_way or not len(task.validation):
        return [
            _(
                "There are no validation rows to judge these networks by, and neither training "
                "rows nor test rows may choose a setting."
            )
        ]
    training, validation = np.mean([(one.training, one.validation) for one in sweep.results], -1).T
    return (_of_sizes if sweep.plan.against == "size" else _of_rows)(
        task, values, training, validation
    )


def _of_sizes(task: Task, widths: list[int], training: Array, validation: Array) -> list[str]:
    best = int(validation.argmin())
    said = [
        _(
            "The validation error is lowest, {error}, at size {size}.",
            size=widths[best],
            error=in_words(validation[best], task),
        )
    ]
    if _exceeds(validation[0], validation[best]) and _exceeds(training[0], training[best]):
        said.append(_("The smallest network underfits: it errs more even on its training rows."))
    if not _exceeds(validation[-1], validation[best]):
        said += [_("The largest does about as well as the best.")] * (best < len(widths) - 1)
    elif training[-1] <= training[best]:
        said.append(
            _(
                "The largest overfits: its training error is {training}, but its validation "
                "error is {validation}.",
                training=in_words(training[-1], task),
                validation=in_words(validation[-1], task),
            )
        )
    else:
        said.append(_("The largest errs more on both sets of rows. It may need a lower rate."))
    return said


def _of_rows(task: Task, counts: list[int], training: Array, validation: Array) -> list[str]:
    said = [
        _(
            "From {few} rows to {many}, the validation error goes from {first} to {last}.",
            few=counts[0],
            many=counts[-1],
            first=in_words(validation[0], task),
            last=in_words(validation[-1], task),
        )
    ]
    gaps = validation - training
    if _exceeds(validation[0], validation[-1]) and gaps[-1] < gaps[0] / 2:
        said.append(_("With few rows the network overfits, and more rows narrow the gap."))
    if _exceeds(validation[-1], training[-1]):
        return [*said, _("A gap remains, so still more rows may help.")]
    return [*said, _("Little gap is left, so still more rows would help little.")]
