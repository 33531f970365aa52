"""Writes spec/jinja/fixtures/jinja2.json: Jinja2's text for each case, or null where it refuses."""

import json
import random
from pathlib import Path

import oracle
from cases import CASES
from expressions import VARIABLES, Expressions
from statements import tag_soup

rng = random.Random(1)


def answered(sources):
    return {source: oracle.render(source, VARIABLES) for source in sources}


fixture = {
    "now": oracle.NOW.isoformat(),
    "variables": oracle.tagged(VARIABLES),
    "written": {topic: answered(sources) for topic, sources in CASES.items()},
    "generated": answered([*(Expressions(rng).template() for _ in range(700)), *(tag_soup(rng) for _ in range(100))]),
}
path = Path(__file__).parents[2] / "jinja/fixtures/jinja2.json"
path.write_text(json.dumps(fixture, indent=2) + "\n")
