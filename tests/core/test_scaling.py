import numpy as np
import pytest

import mlp
from mlp.model import Scaling, fold_scaling

X = np.array([[170.0, 0.02], [155.0, 0.05], [190.0, 0.01]])
INPUTS = Scaling(np.array([170.0, 0.03]), np.array([12.0, 0.01]))
OUTPUTS = Scaling(np.array([70.0, -3.0, 0.0]), np.array([9.0, 0.5, 2.0]))


@pytest.mark.parametrize("sizes", [[2, 3], [2, 4, 3]])
@pytest.mark.parametrize("seed", [0, range(5)])
def test_a_network_with_its_scalings_folded_in_takes_and_gives_raw_values(sizes, seed):
    network = mlp.Network.random(sizes, "tanh", "linear", seed=seed)
    expected = network((X - INPUTS.mean) / INPUTS.spread) * OUTPUTS.spread + OUTPUTS.mean
    np.testing.assert_allclose(fold_scaling(network, INPUTS, OUTPUTS)(X), expected, rtol=1e-11)


def test_only_the_scaling_of_inputs_folds_into_a_network_that_ends_in_sigmoid():
    network = mlp.Network.random([2, 4, 3])
    np.testing.assert_allclose(fold_scaling(network, INPUTS)(X), network(INPUTS.apply(X)))
    with pytest.raises(ValueError, match="through sigmoid"):
        fold_scaling(network, INPUTS, OUTPUTS)
