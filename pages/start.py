"""Start: one neuron solves AND and OR, fails XOR, and so the lessons begin."""

from mlp.ui import page

page.show("start")
