"""What each of the descent lesson's views says of itself."""

from mlp.lessons.descent.explanations.line import one_weight
from mlp.lessons.descent.explanations.neuron import ENTROPY, PERCEPTRON
from mlp.lessons.descent.explanations.terrain import SURFACE, two_weights

__all__ = ["ENTROPY", "PERCEPTRON", "SURFACE", "one_weight", "two_weights"]
