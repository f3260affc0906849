"""Collapse: without activations, ten layers do what one does."""

from mlp.ui import page

page.show("collapse")
