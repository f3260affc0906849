"""The forward pass as it would be on a screen with room for every cell."""

from unittest.mock import patch

from mlp.lessons.architecture import forward_pass
from mlp.pictures.forward import WHOLE
from mlp.pictures.scene import Group, column, line
from tests.support.screen import words_of


def uncut(state, held):
    """The equation in one line, and then each neuron's sum."""
    with patch.object(forward_pass, "focus_of", return_value=WHOLE):
        scenes = [
            forward_pass.scene(state.but(neuron=neuron), held).children[1]
            for neuron in range(state.sizes[state.shown_layer])
        ]
    sums = {
        words_of(one.children[0]): one
        for scene in scenes
        for one in scene.children[3:]  # after the formula, the equation and a heading
    }
    return column(line(*unwrapped(scenes[0].children[1])), *sums.values())


def unwrapped(panel):
    if isinstance(panel, Group):
        return [inner for child in panel.children for inner in unwrapped(child)]
    return [panel]
