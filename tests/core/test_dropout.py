import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import mlp
from mlp import textbook
from mlp.dropout import Dropout
from mlp.training import Trainer

MOONS = mlp.datasets.make("moons", 60, noise=0.2)


def masked_loss(net, X, Y, masks, loss):
    """The forward pass in plain lines, which shares nothing with backpropagation."""
    layers = zip(net.weights, net.biases, net.activations, [*masks, 1], strict=True)
    for W, b, name, mask in layers:
        X = getattr(textbook, name)(X @ W + b) * mask
    return getattr(textbook, loss)(X, Y)


@pytest.mark.parametrize("loss", ["cross_entropy", "squared_error"])
@pytest.mark.parametrize("hidden", ["linear", "sigmoid", "tanh", "relu", "leaky_relu"])
def test_gradients_with_dropout_match_numerical_ones(hidden, loss):
    X, Y = np.random.default_rng(0).normal(size=(7, 3)), np.eye(3)[np.arange(7) % 3]
    net = mlp.Network.random([3, 5, 1, 4, 3], hidden, "softmax", seed=3)
    masks = Dropout(net.sizes, 0.4, seed=0, epoch=0).masks(7)
    up, down = (
        np.array([masked_loss(net.with_parameters(p), X, Y, masks, loss) for p in nudged])
        for nudged in (net.parameters + h * np.eye(net.parameters.size) for h in (1e-6, -1e-6))
    )
    found = mlp.backpropagate(net, X, Y, loss, masks)
    assert found.loss == pytest.approx(masked_loss(net, X, Y, masks, loss))
    assert_allclose(found.parameters, (up - down) / 2e-6, atol=1e-7)


def test_a_mask_drops_its_share_and_has_a_mean_of_one():
    (mask,) = Dropout([2, 50, 1], 0.2, seed=0, epoch=0).masks(2000)
    assert set(mask.ravel()) == {0, 1.25}
    assert mask.mean() == pytest.approx(1, abs=0.01)


def test_each_epoch_steps_against_the_gradient_under_its_own_masks():
    net = by_hand = mlp.Network.random([2, 5, 4, 1])
    for epoch in range(3):
        masks = Dropout(net.sizes, 0.3, 7, epoch).masks(60)
        gradient = mlp.backpropagate(by_hand, MOONS.X, MOONS.y, masks=masks).parameters
        by_hand = net.with_parameters(by_hand.parameters - 0.5 * gradient)
    run = mlp.train(net, MOONS.X, MOONS.y, 3, "sgd", 0.5, seed=7, dropout=0.3, dtype=float)
    assert_allclose(run.network.parameters, by_hand.parameters, atol=1e-12)


@pytest.mark.parametrize("batch_size", [None, 333])
def test_a_member_drops_the_same_neurons_alone_or_in_a_stack_with_smaller_blocks(batch_size):
    data, starts = mlp.datasets.make("moons", 999), mlp.Network.random([2, 33, 1], seed=range(150))
    alone, stacked = (
        mlp.train(net, data.X, data.y, 2, batch_size=batch_size, dropout=0.5, dtype=float).network
        for net in (starts[1], starts)
    )
    assert_allclose(alone.parameters, stacked[1].parameters, atol=1e-9)


def test_a_run_rewound_in_the_middle_of_an_epoch_is_the_unbroken_one_bit_for_bit():
    net = mlp.Network.random([2, 6, 6, 1])
    trainer = Trainer(net, MOONS.X, MOONS.y, batch_size=8, dropout=0.3)
    list(trainer.work(4))
    checkpoint, steps = trainer.checkpoint(), trainer.work(9)
    for _ in range(13):
        next(steps)
    trainer.restore(checkpoint)
    list(trainer.work(9))
    unbroken = mlp.train(net, MOONS.X, MOONS.y, 9, batch_size=8, dropout=0.3)
    assert_array_equal(trainer.network.parameters, unbroken.network.parameters)


def test_with_no_hidden_layer_there_is_nothing_to_drop():
    net = mlp.Network.random([2, 1])
    runs = [mlp.train(net, MOONS.X, MOONS.y, 5, dropout=share) for share in (0, 0.5)]
    assert_array_equal(runs[0].loss, runs[1].loss)


@pytest.mark.parametrize("share", [-0.1, 1, np.nan, "half"])
def test_a_share_that_is_no_chance_below_one_is_refused(share):
    with pytest.raises(mlp.Problem, match="dropout"):
        mlp.train(mlp.Network.random([2, 3, 1]), MOONS.X, MOONS.y, dropout=share)


def test_masks_of_the_wrong_shape_are_refused():
    with pytest.raises(mlp.Problem, match=r"need \[\(60, 3\)\]"):
        mlp.backpropagate(mlp.Network.random([2, 3, 1]), MOONS.X, MOONS.y, masks=[np.ones(3)])
