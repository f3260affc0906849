"""Approximate: one hidden layer can follow any continuous function, and give any Boolean one."""

from mlp.ui import page

page.show("approximate")
