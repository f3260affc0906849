"""Time every feature through each way in. The load scenarios are in benchmarks.load."""

from benchmarks import api, approximation, controls, stage, tables, training

for benchmark in (
    controls.main,
    stage.main,
    api.main,
    training.main,
    approximation.main,
    tables.main,
):
    benchmark()
