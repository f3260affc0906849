"""Ways to turn a gradient into a step. Each changes the parameters in place.

`memory` is what an optimizer keeps between steps: two arrays shaped like the parameters.
"""

import math
from collections.abc import Callable

import numpy as np

from mlp.arrays import Array, Vector

MOMENTUM = 0.9
ADAM_MEAN, ADAM_SQUARE, ADAM_EPSILON = 0.9, 0.999, 1e-8

Step = Callable[[int], None]  # takes the step's number, from 1


def sgd(parameters: Vector, gradient: Vector, memory: Array, rate: float) -> Step:
    def step(number: int) -> None:
        np.subtract(parameters, rate * gradient, parameters)

    return step


def momentum(parameters: Vector, gradient: Vector, memory: Array, rate: float) -> Step:
    velocity = memory[0]

    def step(number: int) -> None:
        np.subtract(MOMENTUM * velocity, rate * gradient, velocity)
        np.add(parameters, velocity, parameters)

    return step


def adam(parameters: Vector, gradient: Vector, memory: Array, rate: float) -> Step:
    mean, square = memory  # fading sums of the gradient and of its square
    fade_mean, fade_square = (np.array(fade, memory.dtype) for fade in (ADAM_MEAN, ADAM_SQUARE))
    to_mean, to_root = 1 - ADAM_MEAN, math.sqrt(1 - ADAM_SQUARE)  # turn those sums into averages
    epsilon = np.array(ADAM_EPSILON / to_root, memory.dtype)

    def step(number: int) -> None:
        np.add(mean * fade_mean, gradient, mean)
        np.add(square * fade_square, gradient * gradient, square)
        warm_up = math.sqrt(1 - ADAM_SQUARE**number) / (1 - ADAM_MEAN**number)  # both began at 0
        change = mean / (np.sqrt(square) + epsilon)
        change *= rate * warm_up * to_mean / to_root
        np.subtract(parameters, change, parameters)

    return step


OPTIMIZERS: dict[str, Callable[[Vector, Vector, Array, float], Step]] = {
    optimizer.__name__: optimizer for optimizer in (sgd, momentum, adam)
}
