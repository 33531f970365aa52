"""Writes the fixtures that hold vLLM's answers. docs/vllm.md says how to run it."""

import json
import re
from functools import cache
from pathlib import Path

import vllm
from bodies import GROUPS
from models import CONFIGS, MODELS
from serving import BOS, configure, serve

SPEC = Path(__file__).parents[2]


def spell(body):
    return re.sub(
        '"«(.*?)»"', lambda raw: json.loads(f'"{raw[1]}"').replace("'", '"'), json.dumps(body, ensure_ascii=False)
    )


def write(path, **fixture):
    (SPEC / path).write_text(json.dumps({"vllm": vllm.__version__, **fixture}, ensure_ascii=False, indent=1) + "\n")


@cache
def server(model):
    return serve(**MODELS[model])


def record_prompts():
    cases = [
        {"api": api, "model": model, "name": name, "body": spell(body), "prompt": server(model)(api, spell(body))}
        for api, models, bodies in GROUPS
        for model in models
        for name, body in bodies.items()
    ]
    write("chat/fixtures/vllm-prompts.json", bos=BOS, models=MODELS, cases=cases)


def record_lengths():
    cases = [
        {"name": name, "config": config, "length": configure({"config.json": config})[1].max_model_len}
        for name, config in CONFIGS.items()
    ]
    write("models/fixtures/vllm-lengths.json", cases=cases)


if __name__ == "__main__":
    record_prompts()
    record_lengths()
