"""Records vLLM's answers to generated requests. docs/families.md says how to run it."""

import argparse
import itertools
import json
import random
import re
import sys
from pathlib import Path

import chats
import pictures
import vllm
from models import CHAT_MODELS, PICTURE_MODELS, TOKENIZER
from vllm.model_executor.models import registry
from vllm.multimodal.media import MediaConnector
from vllm.renderers.base import BaseRenderer

ORACLES = Path(__file__).parents[1]
sys.path.append(str(ORACLES / "vllm"))
from serving import start

# Neither changes an id, and each saves most of a minute for a model.
BaseRenderer.warmup = lambda *_, **__: None
registry._run_in_subprocess = lambda work: work()


def files_of(model):
    if "special" not in model:
        return {**model["files"], "config.json": None, "tokenizer.json": None}
    flags = {"single_word": False, "lstrip": False, "rstrip": False, "normalized": False}
    tokens = enumerate(model["special"] + model["plain"], 256)
    added = [{"id": id, "content": token, "special": token in model["special"], **flags} for id, token in tokens]
    return {**model["files"], "tokenizer.json": {**TOKENIZER, "added_tokens": added}}


def spell(ids, first_byte):
    """Bytes as their text, and a run of any other id as «id*count»."""
    runs = [(id - first_byte, len(list(run))) for id, run in itertools.groupby(ids)]
    return b"".join(
        bytes([id]) * count if 0 <= id < 256 else f"«{id + first_byte}*{count}»".encode() for id, count in runs
    ).decode()


def answer(client, model, api, body):
    """A prompt or a refusal; None where vLLM fails by a fault of its own."""
    reply = client.post(f"/v1/{api}/render", json={"model": "m", "mm_payload": "none", **body})
    # vLLM loses track of a Gemma 3 picture whose last newlines it has joined with the next ones.
    if "prompt placeholders" in reply.text or "for MultiModalFeatures" in reply.text:
        tokens = client.post("/tokenize", json=body).json().get("tokens") if api == "chat/completions" else None
        return tokens and {"prompt": spell(tokens, 0)}
    if reply.status_code != 200:
        return {"refusal": reply.json()["error"]["message"][:80]}
    ids, features = reply.json()["token_ids"], reply.json()["features"]
    embedded = lambda flags: None if flags is None else sum(flags)
    ranges = (
        [[r["offset"], r["length"], embedded(r["is_embed"])] for r in features["mm_placeholders"]["image"]]
        if features
        else None
    )
    return {"prompt": spell(ids, 0 if "special" in model else 100), "pictures": ranges}


def size_of(url):
    try:
        return MediaConnector().fetch_image(url).size
    except Exception:
        return None


def record(pattern, counts, seed):
    for models, generate, count in zip([PICTURE_MODELS, CHAT_MODELS], [pictures.request, chats.request], counts):
        for name, model in models.items():
            if re.search(pattern, name):
                client = start(files_of(model), model["settings"])
                requests = [generate(random.Random(f"{seed} {name} {index}"), name) for index in range(count)]
                requests += pictures.truncated() if name in ["qwen2.5-vl", "gemma3"] else []
                answers = [
                    (api, json.dumps(body, ensure_ascii=False), answer(client, model, api, body))
                    for api, body in requests
                ]
                cases = [{"api": api, "body": body, **answered} for api, body, answered in answers if answered]
                yield {"name": name, **model, "cases": cases}


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--models", default="", help="a pattern")
    parser.add_argument("--pictures", type=int, default=4, help="requests for each picture model")
    parser.add_argument("--chats", type=int, default=15, help="requests for each chat format")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--out", type=Path, default=ORACLES.parent / "media/fixtures/vllm-families.json")
    args = parser.parse_args()
    files = [{"name": name, "url": url, "size": size_of(url)} for name, url in pictures.files().items()]
    models = list(record(args.models, [args.pictures, args.chats], args.seed))
    fixture = {"vllm": vllm.__version__, "tokenizer": TOKENIZER, "files": files, "models": models}
    args.out.write_text(
        json.dumps(fixture, ensure_ascii=False, separators=(",", ":"))
        .replace('{"api"', '\n{"api"')
        .replace('{"name":"', '\n{"name":"')
        + "\n"
    )
