"""Time every feature through each way in. The load scenarios are in benchmarks.load."""

from benchmarks import api, approximation, controls, stage, tables, training, uploads

for benchmark in (
    controls.main,
    uploads.main,
    stage.main,
    api.main,
    training.main,
    approximation.main,
    tables.main,
):
    benchmark()
