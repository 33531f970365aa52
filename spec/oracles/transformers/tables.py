"""Writes a generated table with a line for each entry, so that a new release gives a readable diff."""

import json
from pathlib import Path

import transformers
import vllm

ROOT = Path(__file__).parents[3]


def _compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _lines(value):
    if not isinstance(value, dict):
        return _compact(value)
    return "{\n" + ",\n".join(f"{_compact(key)}:{_compact(entry)}" for key, entry in value.items()) + "\n}"


def write_table(path, **parts):
    parts = {"transformers": transformers.__version__, "vllm": vllm.__version__, **parts}
    body = ",\n".join(f"{_compact(name)}:{_lines(part)}" for name, part in parts.items())
    (ROOT / path).write_text(f"{{\n{body}\n}}\n", encoding="utf-8")
