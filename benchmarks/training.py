"""mlp.train beside scikit-learn: one thread, Adam, the same epochs, its faster float width."""

import warnings
from functools import partial

from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

import mlp
from benchmarks.timing import best_seconds
from mlp.arrays import Array
from mlp.sizes import outputs_for

# rows, hidden sizes, classes, epochs, batch size, restarts, target
CASES = [
    (100, (3,), 2, 1000, None, 1, 3.0),
    (300, (6, 5), 3, 500, None, 1, 3.0),
    (500, (8, 8, 8), 2, 500, None, 1, 3.0),
    (2000, (32, 32), 2, 200, None, 1, 2.0),
    (5000, (24, 48, 12), 5, 50, None, 1, None),
    (20_000, (64, 64), 2, 30, None, 1, 1.5),
    (200, (3,), 2, 300, None, 100, 20.0),
    (400, (8, 8), 2, 5, 1, 1, None),
    (400, (8, 8), 2, 40, 10, 1, None),
]


def fit_each(peers: list[MLPClassifier], X: Array, y: Array) -> None:
    for peer in peers:
        peer.fit(X, y)


def main() -> None:
    print("\nTraining, as a multiple of scikit-learn's speed")
    for rows, hidden, classes, epochs, batch, restarts, target in CASES:
        data = mlp.datasets.make("spiral", rows, noise=0.1, classes=classes)
        X, sizes, said = data.X / data.X.std(), [2, *hidden, outputs_for(classes)], []
        for activation in ("tanh", "relu"):
            seed = range(restarts) if restarts > 1 else 0
            start = mlp.Network.random(
                sizes, activation, "sigmoid" if classes == 2 else "softmax", seed=seed
            )
            peers = [
                MLPClassifier(
                    hidden,
                    activation,
                    alpha=0,
                    batch_size=batch or rows,
                    learning_rate_init=0.01,
                    max_iter=epochs,
                    n_iter_no_change=epochs,
                    shuffle=bool(batch),
                    random_state=member,
                )
                for member in range(restarts)
            ]
            with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
                ours = best_seconds(
                    partial(mlp.train, start, X, data.y, epochs, "adam", 0.01, batch)
                )
                theirs = min(
                    best_seconds(
                        partial(fit_each, peers, X.astype(width), data.y), 1 if restarts > 1 else 3
                    )
                    for width in ("float32", "float64")
                )
            miss = " MISS" if target and theirs / ours < target else ""
            said.append(
                f"{activation} {theirs / ours:4.1f}× ({1e6 * ours / epochs:.0f} µs an epoch){miss}"
            )
        print(f"  {restarts:3} × {sizes}, {rows} rows, batch {batch or 'full'}: {', '.join(said)}")


if __name__ == "__main__":
    main()
