"""`mlp.approximate` beside scikit-learn's L-BFGS: python -m benchmarks.approximation"""

import time
import timeit
import warnings
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor
from threadpoolctl import threadpool_limits

import mlp
from mlp.arrays import Matrix, Vector
from mlp.lessons.approximate.fits import Experiment, Search
from mlp.lessons.approximate.formulas import Formula
from mlp.lessons.approximate.targets import Target
from mlp.theory import norms

NEURONS = 20
STARTS = 3
FEW = (2, 5, 8)
TUNED_ON = [
    *("sin(2πx)", "1/(1 + 25x^2)", "tanh(8x - 2)", "|x|", "x^3 - x", "ln(x + 1.1)"),
    *("e^-x cos(7x)", "tanh(20x - 5)", "|sin 3x|", "x sin(10x)"),
]
NOT_TUNED_ON = ["e^x sin(5x)", "1/(2 + sin(5x))", "ln(1 + 9x^2)", "x^2 cos(4x)", "|x - 0.3|^1.5"]


def lbfgs(X: Matrix, y: Vector, seed: int) -> mlp.Network:
    """Train with no penalty and a tight tolerance, which suit an exact function best."""
    model = MLPRegressor(
        hidden_layer_sizes=(NEURONS,),
        activation="logistic",
        solver="lbfgs",
        alpha=0,
        tol=1e-9,
        max_iter=2000,
        random_state=seed,
    ).fit(X, y)
    return mlp.Network(model.coefs_, model.intercepts_, "sigmoid", "linear")


def compare(text: str, X: Matrix, dense: Matrix) -> str:
    """Return a row of the table. L-BFGS is judged by its best start, and timed for one start."""
    f = Formula.read(text)
    build = partial(mlp.approximate, X, f(X), NEURONS)
    seconds = np.median(timeit.repeat(build, number=1, repeat=5))
    error = norms.measure(build(), dense, f(dense)).maximum
    began = time.perf_counter()
    rivals = [lbfgs(X, f(X), seed) for seed in range(STARTS)]
    rival_seconds = (time.perf_counter() - began) / STARTS
    rival_error = min(float(norms.measure(rival, dense, f(dense)).maximum) for rival in rivals)
    few = (norms.measure(mlp.approximate(X, f(X), N), dense, f(dense)).maximum for N in FEW)
    errors = "".join(f"{error:10.2g}" for error in (*few, error))
    return f"{text:16}{errors}{seconds * 1e3:8.0f}{rival_error:12.2g}{rival_seconds * 1e3:8.0f}"


def sweep_seconds(text: str) -> float:
    return timeit.timeit(Search(Experiment(Target(formulas=(text,))).fits).advance, number=1)


def main() -> None:
    X, dense = norms.grids([(-1, 1)])
    print(f"Sigmoids on [-1, 1], one thread. The times and L-BFGS are for N = {NEURONS}.")
    print(f"Fitted on {len(X)} points; maximum error measured on {len(dense)}.")
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        for title, texts in (("tuned on", TUNED_ON), ("not tuned on", NOT_TUNED_ON)):
            sizes = "".join(f"{f'N = {N}':>10}" for N in (*FEW, NEURONS))
            print(f"\n{title:16}{sizes}{'ms':>8}{'L-BFGS':>12}{'ms':>8}")
            for text in texts:
                print(compare(text, X, dense))
        print(f"\nFitting and measuring every N from 1 to {norms.MOST_NEURONS}:")
        for text in TUNED_ON[:4]:
            print(f"{text:16}{sweep_seconds(text):10.2f} s")


if __name__ == "__main__":
    main()
