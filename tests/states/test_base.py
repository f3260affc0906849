import pytest

from mlp.errors import Problem
from mlp.states.base import State


class Knobs(State):
    count: int = 1
    share: float = 1


def test_an_edit_is_read_by_its_fields_type_and_not_by_its_present_value():
    assert Knobs().act("share", "0,5").share == 0.5
    assert Knobs().act("share", "1.000").share == 1
    assert Knobs().act("count", "1.000").count == 1000
    with pytest.raises(Problem, match="not a whole number"):
        Knobs().act("count", "0.5")
