"""The forward pass as it would be on a screen with room for every cell."""

from unittest.mock import patch

from mlp.lessons.architecture import forward_pass
from mlp.pictures.forward import WHOLE
from mlp.pictures.scene import Group, column, line
from tests.support.screen import nodes_in, words_of


def uncut(state, held):
    """The equation in one line, and then each neuron's sum."""
    with patch.object(forward_pass, "focus_of", return_value=WHOLE):
        scenes = [
            forward_pass.scene(state.but(neuron=neuron), held).children[1]
            for neuron in range(state.sizes[state.shown_layer])
        ]
    _formula, given, result, *_ = scenes[0].children
    *product, bias = given.children
    lines = [one for scene in scenes for one in nodes_in(scene.children[4:], Group)]
    sums = {words_of(one.children[0]): one for one in lines}
    return column(line(*product, *bias.children, *result.children), *sums.values())
