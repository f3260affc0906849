import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlp import Network, Problem
from mlp.exchange.links import as_token, write_link
from mlp.lessons.architecture.state import ArchitectureState
from mlp.lessons.xor.state import XorState
from mlp.stage import history
from mlp.stage.history import MOST_UNDOS, History


def large(seed):
    return ArchitectureState().with_network(Network.random([40, 40, 1], seed=seed))


def through_a_browser(kept):
    return History.read(type(kept.present), kept.token, kept.weights)


@given(st.lists(st.sampled_from(["undo", "redo", "keep"]) | st.integers(0, 15)))
def test_a_history_is_a_list_with_a_place_in_it(moves):
    kept, gates, now = History(XorState()), [XorState().gate], 0
    for move in moves:
        if move == "keep":
            kept = through_a_browser(kept)
        elif move in ("undo", "redo"):
            getattr(kept, move)()
            now = min(max(now + (1 if move == "redo" else -1), 0), len(gates) - 1)
        elif move != gates[now]:
            kept.go(kept.present.but(gate=move))
            gates, now = [*gates[: now + 1], move], now + 1
        assert (kept.present.gate, len(kept.future)) == (gates[now], len(gates) - 1 - now)


def test_looking_at_another_tab_is_no_step_and_keeps_the_redo():
    kept = History(XorState())
    kept.go(XorState(gate=3))
    kept.undo()
    kept.go(kept.present.but(tab="matrices"))
    assert (len(kept.past), len(kept.future)) == (0, 1)


def test_large_weights_are_kept_exactly_and_once_for_all_the_steps_that_share_them():
    kept = History(large(0))
    for value in range(2 * MOST_UNDOS):
        kept.go(kept.present.act("p0", value))
    assert (len(kept.weights), len(kept.past)) == (1, MOST_UNDOS)
    assert len(kept.token) < 1000
    assert through_a_browser(kept).present == kept.present


def test_the_oldest_steps_go_when_their_weights_pass_the_limit(monkeypatch):
    monkeypatch.setattr(history, "MOST_WEIGHT_CHARACTERS", 60_000)  # three of these
    kept = History(large(0))
    for seed in range(1, 6):
        kept.go(large(seed))
    assert (len(kept.past), kept.present) == (2, large(5))


def test_two_large_networks_of_one_shape_have_different_links():
    assert write_link(large(0)) != write_link(large(1))


@pytest.mark.parametrize(
    "token",
    [
        History(large(0)).token,  # its weights are missing
        "2.abc",
        *(as_token(text) for text in (b"{}", b'{"steps": [7], "present": 0}')),
        as_token(b'{"steps": ["{}"], "present": 1}'),
    ],
)
def test_what_a_browser_has_spoilt_gives_a_sentence(token):
    with pytest.raises(Problem):
        History.read(ArchitectureState, token, {})
