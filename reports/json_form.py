"""Results as JSON, and the schemas that ship beside this file. Run the module to regenerate them."""

import json
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from clausewise.reports.answer import Answer
from clausewise.reports.clause_view import ClauseView
from clausewise.reports.consequences import Consequences
from clausewise.reports.outline import Outline
from clausewise.reports.results import BatchSummary
from clausewise.reports.review import Review
from clausewise.reports.search_result import SearchResult

RESULTS = {
    "review": Review,
    "parse": Outline,
    "batch": BatchSummary,
    "search": SearchResult,
    "ask": Answer,
    "trigger": Consequences,
    "show": ClauseView,
}


def to_json(result: object) -> str:
    return TypeAdapter(type(result)).dump_json(result).decode()


def review_from_json(text: str) -> Review:
    return TypeAdapter(Review).validate_json(text)


def schema_path(command: str) -> Path:
    return Path(__file__).resolve().with_name(f"{command}.schema.json")


def generate_schema(command: str) -> dict[str, Any]:
    schema = TypeAdapter(RESULTS[command]).json_schema(mode="serialization")
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


if __name__ == "__main__":
    for name in RESULTS:
        schema_path(name).write_text(json.dumps(generate_schema(name), indent=1) + "\n", encoding="utf-8")
