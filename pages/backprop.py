"""Backprop: the chain rule, one whole step in matrices, and what depth does to gradients."""

from mlp.ui import page

page.show("backprop")
