"""Activations: tanh, ReLU and sigmoid on the same data, from the same initial weights."""

from mlp.ui import page

page.show("activations")
