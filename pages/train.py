"""Train: watch a network learn, rewind it, change it, and train on."""

from mlp.ui import page

page.show("train")
