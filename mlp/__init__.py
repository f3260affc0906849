"""Multilayer perceptrons in NumPy, small enough to read in an evening."""

from importlib import import_module
from types import ModuleType

from mlp import datasets, examples
from mlp.errors import Problem
from mlp.examples import Layer
from mlp.gradients import backpropagate
from mlp.losses import mean_loss
from mlp.model import Model
from mlp.network import Network
from mlp.sizes import count_params
from mlp.theory.approximation import approximate
from mlp.theory.boolean import from_truth_table
from mlp.theory.collapse import collapse
from mlp.training import Run, train

__all__ = [
    "Layer",
    "Model",
    "Network",
    "Problem",
    "Run",
    "approximate",
    "backpropagate",
    "collapse",
    "count_params",
    "datasets",
    "examples",
    "from_truth_table",
    "mean_loss",
    "train",
]


def __getattr__(name: str) -> ModuleType:
    """mlp.exchange needs more than NumPy, so it is loaded only when it is used."""
    if name == "exchange":
        return import_module("mlp.exchange")
    raise AttributeError(f"module 'mlp' has no attribute {name!r}")
