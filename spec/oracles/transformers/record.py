"""Records what vLLM's server answers for model folders. docs/tokenizers.md says how to run it."""

import argparse
import asyncio
import json
import tempfile
from pathlib import Path

from fastapi.testclient import TestClient
from folders import CHAT, FOLDERS, PROMPTS, bases, random_folder
from tables import write_table
from vllm.config import VllmConfig
from vllm.engine.arg_utils import AsyncEngineArgs
from vllm.entrypoints.common.cli_args import make_arg_parser
from vllm.entrypoints.launchers.render import entry
from vllm.utils.argparse_utils import FlexibleArgumentParser

FIXTURE = "spec/tokenizer/fixtures/vllm-tokenizers.json"
PARSER = make_arg_parser(FlexibleArgumentParser())
HARD_PROMPTS = [
    "x = [\n    1,\n    2,\n]",
    "I don't know , it's 12345.67 ! He 's ' odd ' ?",
    "  Ｆｕｌｌ ﬁ café cafe\u0301 İstanbul STRASSE ß\t\r\n\n  ",
    "中文，日本語。한국어 हिन्दी ไทย 👩‍👩‍👧 \u200b\u00a0\u0000",
    "[CLS] a [mask] <pad><unk> <|im_start|>b<|im_end|> <bos> <|begin_of_text|> <think>",
]


def answers(source, prompts, flags=()):
    args = PARSER.parse_args(["--model", source, "--served-model-name", "m", *flags])
    config = VllmConfig(model_config=AsyncEngineArgs.from_cli_args(args).create_model_config())
    app = entry.build_app(args, ("render",))
    asyncio.run(entry.init_render_app_state(config, app.state, args))
    client = TestClient(app)
    replies = [
        client.post("/tokenize", json=body).json() for body in [*({"prompt": it} for it in prompts), {"messages": CHAT}]
    ]
    ids = [reply.get("tokens") for reply in replies]
    texts = [it and client.post("/detokenize", json={"tokens": it}).json()["prompt"] or "" for it in ids]
    return {"length": replies[1]["max_model_len"], "ids": ids, "texts": texts}


def record_folder(folder, tokenizers):
    with tempfile.TemporaryDirectory() as path:
        for name, content in {"tokenizer.json": tokenizers[folder["base"]], **folder["files"]}.items():
            Path(path, name).write_text(content and json.dumps(content))
        return {**folder, **answers(path, PROMPTS)}


def record_all(subjects, record):
    cases = {}
    for name, subject in subjects.items():
        try:
            cases[name] = record(subject)
        except Exception as error:
            print(f"vLLM does not serve {name}: {error!r:.300}")
    return cases


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", help="Hub ids or folders, in place of the generated folders")
    parser.add_argument("--random", type=int, default=0, help="how many random folders, in place of the listed ones")
    parser.add_argument("--architecture", help="to serve the sources as, where vLLM lacks their own")
    parser.add_argument("--out", default=FIXTURE)
    options = parser.parse_args()
    if options.sources:
        prompts = PROMPTS + HARD_PROMPTS
        overrides = {"architectures": [options.architecture], "is_encoder_decoder": False}
        flags = ["--hf-overrides", json.dumps(overrides)] if options.architecture else []
        cases = record_all({it: it for it in options.sources}, lambda source: answers(source, prompts, flags))
        write_table(options.out, prompts=prompts, chat=CHAT, cases=cases)
    else:
        tokenizers = bases()
        folders = {f"seed {seed}": random_folder(seed) for seed in range(options.random)} or FOLDERS
        cases = record_all(folders, lambda folder: record_folder(folder, tokenizers))
        write_table(options.out, prompts=PROMPTS, chat=CHAT, bases=tokenizers, cases=cases)
