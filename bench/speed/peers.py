"""Runs one peer on one log, and prints the seconds that it took after its imports."""

import sys
import time
from collections.abc import Callable

import numpy as np
import polars as pl


def read(path: str) -> pl.DataFrame:
    return pl.read_parquet(path) if path.endswith(".parquet") else pl.read_csv(path)


def encode(log: pl.DataFrame) -> tuple[np.ndarray, list[int]]:
    """Returns the inputs as numbers, and the positions of the enums among them."""
    inputs = log.drop("action")
    enums = [i for i, kind in enumerate(inputs.dtypes) if kind == pl.String]
    coded = inputs.with_columns(pl.col(pl.String).cast(pl.Categorical).to_physical())
    return coded.cast(pl.Float32).to_numpy(), enums


def lightgbm() -> Callable[[str], object]:
    """One tree of two classes, which is less work than the eight that learn tells apart."""
    import lightgbm as lgb

    def fit(path: str) -> object:
        log = read(path)
        inputs, enums = encode(log)
        label = (log["action"] < "action4").to_numpy()
        options = {"objective": "binary", "max_depth": 12, "num_leaves": 255, "verbose": -1}
        return lgb.train(options, lgb.Dataset(inputs, label, categorical_feature=enums), num_boost_round=1)

    return fit


def scikit_learn() -> Callable[[str], object]:
    from sklearn.tree import DecisionTreeClassifier

    def fit(path: str) -> object:
        log = read(path)
        label = log["action"].cast(pl.Categorical).to_physical().to_numpy()
        return DecisionTreeClassifier(criterion="entropy").fit(encode(log)[0], label)

    return fit


TASKS: dict[str, Callable[[], Callable[[str], object]]] = {
    "polars": lambda: read,
    "lightgbm": lightgbm,
    "scikit-learn": scikit_learn,
    "to-parquet": lambda: lambda path: read(path).write_parquet(path + ".parquet"),
}

task = TASKS[sys.argv[1]]()
began = time.perf_counter()
task(sys.argv[2])
print(time.perf_counter() - began)
