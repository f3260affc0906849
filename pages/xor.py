"""XOR: one neuron draws one line, and two hidden neurons move the points until one is enough."""

from mlp.ui import page

page.show("xor")
