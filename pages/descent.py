"""Descent: a network finds its weights by walking down its loss."""

from mlp.ui import page

page.show("descent")
