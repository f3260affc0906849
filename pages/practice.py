"""Practice: questions that mark themselves, a link to set them, and two coding exercises."""

from mlp.ui import page

page.show("practice")
