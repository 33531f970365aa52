"""Writes Jinja2's answers for the templates that @huggingface/jinja gets wrong."""

import json
from pathlib import Path

from jinja2 import Template

SOURCES = {
    "fails": [
        "{% raw %}{{ a }}{% endraw %}",
        "{% with a = 1 %}{{ a }}{% endwith %}",
        "{{ (1,)|length }}",
        "{{ 3 > 2 > 1 }}",
        "{{ 6 is divisibleby(3) }}",
    ],
    "misreads": [
        "{{ 9007199254740993 }}",
        "{{ '%}\na' }}",
        "{{ none }} {{ true }}",
        "{{ {'a': [1]} }}",
        "{{ '\U0001f642'|length }}",
    ],
}
cases = [{"source": s, "text": Template(s).render(), "fault": fault} for fault, sources in SOURCES.items() for s in sources]
(Path(__file__).parents[2] / "jinja/fixtures/peer-differences.json").write_text(json.dumps(cases, indent=1) + "\n")
