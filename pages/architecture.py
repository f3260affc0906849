"""Architecture: layers and their shapes, one forward pass, and the same network as code."""

from mlp.ui import page

page.show("architecture")
