"""A network file may name the built-in data that it was trained on, so that Train can show it."""

import json

from pydantic import ValidationError

from mlp.errors import Problem
from mlp.exchange.network_files import write_network
from mlp.model import Model
from mlp.runs.data import Data


def write_with_data(model: Model, data: Data | None) -> bytes:
    file = write_network(model)
    if data is None:
        return file
    document = json.loads(file) | {"data": data.model_dump(mode="json", exclude={"table"})}
    return (json.dumps(document, indent=1, ensure_ascii=False) + "\n").encode()


def read_data(file: bytes) -> Data | None:
    """Return the recipe, if there is one, in a file that `read_network` has accepted."""
    recipe = json.loads(file).get("data")
    try:
        return None if recipe is None else Data.model_validate(recipe)
    except ValidationError:
        raise Problem(
            "This network file has a value that is not allowed at {place}.", place="data"
        ) from None
