import json
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from mlp import Model, Network, Problem, count_params
from mlp.activations import ACTIVATIONS, HIDDEN
from mlp.exchange.network_files import read_network, write_network
from mlp.model import EXTRAS, Scaling

SAMPLE = (Path(__file__).parent / "fixtures" / "network_v1.json").read_bytes()
FINITE = st.floats(allow_nan=False, allow_infinity=False)


@st.composite
def models(draw):
    def scaling(size):
        spread = st.floats(0, exclude_min=True, allow_infinity=False)
        return Scaling(*(draw(arrays(float, size, elements=kind)) for kind in (FINITE, spread)))

    inputs = draw(st.lists(st.text(), min_size=1, max_size=3))
    extras = draw(st.lists(st.sampled_from(list(EXTRAS)), unique=True))
    sizes = [len(inputs) + len(extras), *draw(st.lists(st.integers(1, 4), min_size=1, max_size=4))]
    network = Network.from_parameters(
        sizes,
        draw(arrays(float, count_params(sizes), elements=FINITE)),
        [draw(st.sampled_from(list(HIDDEN))) for _ in sizes[2:]],
        draw(st.sampled_from(list(ACTIVATIONS))),
    )
    classes = draw(st.sampled_from([0, max(sizes[-1], 2)]))
    labels = draw(st.lists(st.text(), min_size=classes, max_size=classes, unique=True))
    before = (tuple(inputs), tuple(extras), scaling(sizes[0]))
    return Model(network, *before, tuple(labels), draw(st.text()), scaling(sizes[-1]))


def contents(model):
    numbers = [model.network.parameters]
    for scaling in (model.scaling, model.target_scaling):
        numbers += [scaling.mean, scaling.spread]
    names = (model.inputs, model.extras, model.labels, model.target, model.network.activations)
    return names, model.network.sizes, [array.tobytes() for array in numbers]


def edited(path, value):
    document = part = json.loads(SAMPLE)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    return json.dumps(document).encode()


@given(models())
def test_a_file_opens_with_every_bit_unchanged(model):
    assert contents(read_network(write_network(model))) == contents(model)


def test_the_version_1_sample_always_opens():
    model = read_network(SAMPLE)
    # (12, 25, 300) scales to (1, 1, 1); the hidden layer gives (4, 0); 7.8 * 10 + 100 = 178.
    assert model([12, 25]).item() == pytest.approx(178)
    assert (model.inputs, model.target) == (("länge", "width"), "price")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("indent", [None, 4, "\t"])
def test_saving_it_again_in_an_editor_changes_nothing(encoding, indent):
    text = json.dumps(json.loads(SAMPLE), indent=indent, sort_keys=True, ensure_ascii=False)
    data = text.replace("\n", "\r\n").replace(".0,", ",").encode(encoding)
    assert contents(read_network(data)) == contents(read_network(SAMPLE))


@pytest.mark.parametrize("sizes", [[505, *[128] * 8, 10], [140] * 11, [2, 50_000, 1]], ids=str)
def test_the_largest_networks_open_even_when_re_indented(sizes):
    model = Model.plain(Network.random(sizes))
    text = json.dumps(json.loads(write_network(model)), indent=4).replace("\n", "\r\n")
    assert contents(read_network(text.encode())) == contents(model)


REFUSED = {
    "empty": b" \n",
    "cut short at line 6": SAMPLE[:150],
    "not UTF-8": SAMPLE.decode().encode("cp1252"),
    "not a network saved": b'{"cells": []}',
    "not a network": b"[" * 100_000,
    "20 MB": b" " * 20_000_001,
    "more numbers than": b"[" + b"0," * 2_000_000 + b"0]",
    "version 2.*update": b'{"format": "mlp-playground-network", "version": 2}',
    "has no inputs": b'{"format": "mlp-playground-network", "version": 1}',
    "at version": edited(["version"], True),
    r"layers\[1\].biases\[0\]": edited(["layers", 1, "biases", 0], np.nan),
    r"layers\[0\].biases\[0\]": edited(["layers", 0, "biases", 0], 10**400),
    r"scaling.spread\[2\]": edited(["scaling", "spread", 2], 0),
    "scaling.mean has length 1": edited(["scaling", "mean"], [0]),
    "labels has length 1": edited(["labels"], ["one"]),
    "same name twice": edited(["labels"], ["a", "a"]),
    "too long": edited(["target"], "x" * 10_001),
    "at target": edited(["target"], "\ud800"),
    "must be one of: x2": edited(["extras", 0], "cos"),
    "must be one of: linear": edited(["layers", 0, "activation"], "softmax"),
    "equal length": edited(["layers", 0, "weights", 0], [1]),
    "12 layers": edited(["layers"], json.loads(SAMPLE)["layers"] * 6),
    "250000 weights": edited(["layers", 0, "biases"], [0] * 250_000),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_bad_file_is_refused_with_the_cause(reason):
    with pytest.raises(Problem, match=reason):
        read_network(REFUSED[reason])


def test_no_file_is_written_that_would_not_open():
    with pytest.raises(Problem, match="12 layers"):
        write_network(Model.plain(Network.random([1] * 13)))


def paths(part):
    keys = part if isinstance(part, dict) else range(len(part)) if isinstance(part, list) else ()
    return [[key, *rest] for key in keys for rest in [[], *paths(part[key])]]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=6,
)
SPLICED = st.builds(
    lambda start, cut, new: SAMPLE[:start] + new + SAMPLE[start + cut :],
    st.integers(0, len(SAMPLE)),
    st.integers(0, 20),
    st.binary(max_size=4),
)


@settings(max_examples=400)
@given(st.binary() | SPLICED | st.builds(edited, st.sampled_from(paths(json.loads(SAMPLE))), JSON))
def test_any_bytes_give_a_working_model_or_a_problem(data):
    model = None
    with suppress(Problem):
        model = read_network(data)
    if model:
        with np.errstate(all="ignore"):
            assert len(model.predict(model.scaling.mean[: len(model.inputs)] * 0)) == 1
