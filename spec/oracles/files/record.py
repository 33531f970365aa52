"""Records what vLLM makes of models without a tokenizer.json, for spec/tokenizer/files/recorded.spec.ts.

    python record.py                                   writes the spec's fixture again
    python record.py --real --count 500 --out FILE     a long run on real vocabularies; then run the spec with RECORDED=FILE
"""

import argparse
import asyncio
import base64
import gzip
import json
import re
import tempfile
from pathlib import Path
from random import Random

import bodies
import models
import tiktoken
from fastapi.testclient import TestClient
from vllm.config import VllmConfig
from vllm.engine.arg_utils import AsyncEngineArgs
from vllm.entrypoints.common.cli_args import make_arg_parser
from vllm.entrypoints.launchers.render import entry
from vllm.utils.argparse_utils import FlexibleArgumentParser

UPPER, LOWER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}&&[^\p{Han}]]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}&&[^\p{Han}]]"
LEAD, END = r"[^\r\n\p{L}\p{N}]?", "(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
KIMI = rf"[\p{{Han}}]+|{LEAD}{UPPER}*{LOWER}+{END}|{LEAD}{UPPER}+{LOWER}*{END}|\p{{N}}{{1,3}}| ?[^\s\p{{L}}\p{{N}}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


def serve(files):
    folder = Path(tempfile.mkdtemp())
    for name, content in files.items():
        (folder / name).write_bytes(as_bytes(content))
    flags = ["--enable-auto-tool-choice", "--tool-call-parser", "mistral"] if "params.json" in files else []
    args = make_arg_parser(FlexibleArgumentParser()).parse_args(["--model", str(folder), "--served-model-name", "m", *flags])
    app = entry.build_app(args, ("render",))
    config = VllmConfig(model_config=AsyncEngineArgs.from_cli_args(args).create_model_config())
    asyncio.run(entry.init_render_app_state(config, app.state, args))
    return TestClient(app, raise_server_exceptions=False)


def ask_vllm(files, prompts, chats):
    with serve(files) as client:

        def prompt(text):
            reply = client.post("/tokenize", json={"prompt": text, "return_token_strs": True}).json()
            decoded = client.post("/detokenize", json={"tokens": reply["tokens"]}).json()["prompt"]
            return {"tokens": reply["tokens"], "pieces": reply["token_strs"], "decoded": decoded}

        def chat(route, body):
            """The ids, or why vLLM refuses."""
            reply = client.post(route, json={"model": "m", **json.loads(body)}).json()
            return reply.get("token_ids") or reply["error"]["message"][:60]

        return {"prompts": list(map(prompt, prompts)), "chats": [chat(*it) for it in chats] if "params.json" in files else []}


def ask_tiktoken(files, prompts):
    """vLLM runs the code in Kimi's repository, which calls tiktoken."""
    ranks = {base64.b64decode(token): int(rank) for token, rank in map(str.split, files["tiktoken.model"].splitlines())}
    special = {token["content"]: int(id) for id, token in files["tokenizer_config.json"]["added_tokens_decoder"].items()}
    encoding = tiktoken.Encoding("kimi", pat_str=KIMI, mergeable_ranks=ranks, special_tokens=special)
    encoded = [encoding.encode(text, allowed_special="all") for text in prompts]
    return {"prompts": [{"tokens": ids, "decoded": encoding.decode(ids)} for ids in encoded], "chats": []}


parser = argparse.ArgumentParser()
parser.add_argument("--real", action="store_true")
parser.add_argument("--count", type=int, default=100)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--models", default="")
parser.add_argument("--out", type=Path, default=Path(__file__).resolve().parents[2] / "tokenizer/files/fixtures/recorded.json.gz")
options = parser.parse_args()

random = Random(options.seed)
recorded = {"prompts": bodies.prompts(random, options.count // 3), "chats": bodies.chats(random, options.count), "models": {}}
for name, files in models.all_models(options.real).items():
    if re.search(options.models, name):
        answers = ask_tiktoken(files, recorded["prompts"]) if "Kimi" in name else ask_vllm(files, recorded["prompts"], recorded["chats"])
        saved = {name: as_bytes(content).decode("latin-1") for name, content in files.items()}
        recorded["models"][name] = {"files": saved, **answers}
options.out.write_bytes(gzip.compress(json.dumps(recorded).encode(), 1 if options.real else 9, mtime=0))
