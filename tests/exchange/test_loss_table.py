import csv
import io

import numpy as np
import pytest

from mlp.exchange.loss_table import loss_table


def rows(data, delimiter=","):
    text = io.StringIO(data.decode("utf-8-sig"), newline="")
    return list(csv.reader(text, delimiter=delimiter))


def test_each_epoch_is_a_row_and_gaps_are_empty():
    data = loss_table({"pérdida": np.array([1 / 3, 0.25, np.inf]), "test": [np.nan, 1e-9]})
    assert data == (
        "\ufeffepoch,pérdida,test\r\n1,0.3333333333333333,\r\n2,0.25,1e-09\r\n3,,\r\n".encode()
    )


@pytest.mark.parametrize("name", ['a, "b"\nc', "<b>$x$</b>", "rate = 0.1", "損失"])
def test_a_harmless_name_is_unchanged(name):
    assert rows(loss_table({name: []})) == [["epoch", name]]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1"])
def test_a_name_that_starts_like_a_formula_stays_text(name):
    assert rows(loss_table({name: []})) == [["epoch", "'" + name]]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(delimiter):
    data = loss_table({"a;=1": [1], "\t=1": [1], "b\n=1": [1], "c,=1": [1]})
    assert not any(cell.startswith("=") for row in rows(data, delimiter) for cell in row)
