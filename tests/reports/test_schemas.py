import json

import pytest

from clausewise.reports.json_form import RESULTS, generate_schema, schema_path


@pytest.mark.parametrize("command", RESULTS)
def test_the_shipped_schema_matches_the_types(command):
    assert json.loads(schema_path(command).read_text()) == generate_schema(command)
