"""A network as code, beside what the code prints."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlp.arrays import Matrix
from mlp.exchange import blackboard
from mlp.language import _
from mlp.network import Network
from mlp.ui import session

MOST_NUMBERS = 2000


def show(
    network: Network,
    X: Matrix,
    places: Sequence[DeltaGenerator],
    by_rows: bool = False,
    as_layers: bool = False,
) -> None:
    """`places` are where the code goes, and where its output goes."""
    if network.parameters.size + X.size > MOST_NUMBERS:
        st.info(_("This network has too many numbers to read as code. Files has it as a script."))
        return
    outputs = network(X)
    code = (
        blackboard.layer_code(network, X)
        if as_layers
        else blackboard.numpy_code(network, X, by_rows)
    )
    result = blackboard.printed(outputs.T if by_rows and not as_layers else outputs, as_layers)
    program, printed = places
    program.code(code, height=480)
    printed.markdown("**" + _("It prints") + "**")
    printed.code("?" if session.visit().covered else result, language=None)
