"""Multilayer perceptrons in NumPy, small enough to read in an evening."""

from mlp import datasets, examples
from mlp.collapse import collapse
from mlp.errors import Problem
from mlp.gradients import backpropagate
from mlp.layer import Layer
from mlp.losses import mean_loss
from mlp.model import Model
from mlp.network import Network
from mlp.sizes import count_params
from mlp.training import Run, train

__all__ = [
    "Layer",
    "Model",
    "Network",
    "Problem",
    "Run",
    "backpropagate",
    "collapse",
    "count_params",
    "datasets",
    "examples",
    "mean_loss",
    "train",
]
