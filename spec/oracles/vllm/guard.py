"""Records what vLLM does with requests at the edges of a model's context, for spec/http/guard-vllm.spec.ts.

This is vLLM's whole API server and its engine's admission checks. Only the weights are replaced, by a fixed reply.
"""

import asyncio
import json
import tempfile
from pathlib import Path
from unittest.mock import MagicMock

import torch
import vllm
from fastapi.testclient import TestClient
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from vllm.config import VllmConfig
from vllm.engine.arg_utils import AsyncEngineArgs
from vllm.entrypoints.common.cli_args import make_arg_parser
from vllm.entrypoints.launchers.api_server.app_state import init_app_state
from vllm.entrypoints.launchers.app import build_app
from vllm.outputs import CompletionOutput, PoolingOutput, PoolingRequestOutput, RequestOutput
from vllm.utils.argparse_utils import FlexibleArgumentParser
from vllm.v1.engine.input_processor import InputProcessor

FIXTURE = Path(__file__).parents[2] / "http/fixtures/vllm-guard.json"
LIMIT = 24


def tokenizer_json():
    """One token for each `a`, and more for anything else."""
    pieces = ["[UNK]", "[CLS]", "[SEP]", "a", "b", "##b"]
    tokenizer = Tokenizer(models.WordPiece({piece: id for id, piece in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    return json.loads(tokenizer.to_str())


def model(architecture, model_type, **files):
    config = {"architectures": [architecture], "model_type": model_type, "max_position_embeddings": LIMIT}
    template = "{% for m in messages %}{{ m.role }} {{ m.content }} {% endfor %}{{ 'b' if add_generation_prompt }}"
    return {
        "config.json": {**config, "id2label": {"0": "score"}},
        "tokenizer_config.json": {"tokenizer_class": "PreTrainedTokenizerFast", "chat_template": template},
        **files,
    }


MODELS = {
    "generating": (("generate",), model("LlamaForCausalLM", "llama")),
    "embedding": (("embed",), model("BertModel", "bert")),
    "lower-case": (("embed",), model("BertModel", "bert", **{"sentence_bert_config.json": {"max_seq_length": LIMIT, "do_lower_case": True}})),
    "cross-encoder": (("classify",), model("BertForSequenceClassification", "bert")),
}


class Engine(MagicMock):
    """Admits a prompt as the real engine does, and notes it."""

    def _get_child_mock(self, **settings):
        return MagicMock(**settings)

    def admit(self, prompt, params, request_id):
        request = self.input_processor.process_inputs(request_id, prompt, params, supported_tasks=self.tasks)
        self.admitted.append((request.prompt_token_ids, getattr(params, "max_tokens", None)))
        return request.prompt_token_ids

    async def generate(self, prompt, sampling_params, request_id, **_):
        ids = self.admit(prompt, sampling_params, request_id)
        yield RequestOutput(request_id, None, ids, None, [CompletionOutput(0, "a", [3], None, None, "stop")], True)

    async def encode(self, prompt, pooling_params, request_id, **_):
        ids = self.admit(prompt, pooling_params, request_id)
        yield PoolingRequestOutput(request_id, PoolingOutput(torch.ones(1)), ids, 0, True)

    async def is_tracing_enabled(self):
        return False

    async def abort(self, *_):
        pass


def start(tasks, files):
    folder = Path(tempfile.mkdtemp())
    for name, content in {"tokenizer.json": tokenizer_json(), **files}.items():
        (folder / name).write_text(json.dumps(content))
    args = make_arg_parser(FlexibleArgumentParser()).parse_args(["--model", str(folder), "--served-model-name", "m"])
    model_config = AsyncEngineArgs.from_cli_args(args).create_model_config()
    config = VllmConfig(model_config=model_config)
    processor = InputProcessor(config)
    engine = Engine(vllm_config=config, model_config=model_config, input_processor=processor, renderer=processor.renderer)
    engine.tasks, engine.errored = tasks, False
    app = build_app(args, tasks, model_config)
    asyncio.run(init_app_state(engine, app.state, args, tasks))
    return engine, TestClient(app, raise_server_exceptions=False)


def words(count):
    return " ".join("a" * count)


def chat(count):
    return [{"role": "user", "content": words(count)}]


# Each takes the tokens that the whole prompt should have. The template adds two, and so do the special tokens.
GENERATING = [
    ("/v1/chat/completions", "max_tokens", lambda size: {"messages": chat(size - 2)}),
    ("/v1/chat/completions", "max_completion_tokens", lambda size: {"messages": chat(size - 2), "max_tokens": 99}),
    ("/v1/chat/completions/batch", "max_tokens", lambda size: {"messages": [chat(1), chat(size - 2), chat(9)]}),
    ("/v1/completions", "max_tokens", lambda size: {"prompt": words(size - 2)}),
    ("/v1/completions", "max_tokens", lambda size: {"prompt": [[3] * 9, [3] * size]}),
    ("/v1/responses", "max_output_tokens", lambda size: {"input": words(size - 4)}),
    ("/v1/messages", "max_tokens", lambda size: {"messages": chat(size - 2)}),
]
EMBEDDING = [
    lambda size: {"input": words(size - 2)},
    lambda size: {"input": [words(20), words(size - 2)]},
    lambda size: {"input": [[3] * size]},
    lambda size: {"input": words(size), "add_special_tokens": False},
    lambda size: {"input": words(size), "truncate_prompt_tokens": -1},
    lambda size: {"messages": chat(size - 1)},
    lambda size: {"input": [chat(1), chat(size - 2)], "add_generation_prompt": True},
]
SCORING = [
    ("/v1/rerank", lambda size: {"query": words(5), "documents": ["a", words(size)]}),
    ("/v2/rerank", lambda size: {"query": words(size), "documents": ""}),
    ("/rerank", lambda size: {"query": words(5), "documents": [words(size)], "truncate_prompt_tokens": LIMIT}),
    ("/v1/score", lambda size: {"text_1": ["a", words(5)], "text_2": [words(18), words(size)]}),
    ("/score", lambda size: {"queries": words(5), "items": [words(size)], "add_special_tokens": False}),
]


def requests():
    edges = [(10, LIMIT - 10), (10, LIMIT - 9), (10, LIMIT), (10, LIMIT + 1), (LIMIT - 1, 1), (LIMIT - 1, 2), (LIMIT, 1)]
    for path, field, body in GENERATING:
        for size, completion in [*edges, (LIMIT + 1, 1), (LIMIT - 1, None), (LIMIT, None)]:
            if completion or (field != "max_completion_tokens" and path != "/v1/messages"):
                yield "generating", path, {**body(size), **({field: completion} if completion else {})}
    yield "generating", "/v1/completions", {"prompt": words(LIMIT - 2), "max_tokens": 0, "echo": True}
    yield "generating", "/v1/chat/completions", {"messages": chat(LIMIT), "truncate_prompt_tokens": -1}
    yield "generating", "/v1/chat/completions", {"messages": chat(LIMIT), "truncate_prompt_tokens": LIMIT}
    yield "generating", "/v1/responses", {"input": words(LIMIT), "truncation": "auto"}
    for body in EMBEDDING:
        for size in [LIMIT, LIMIT + 1]:
            yield "embedding", "/v1/embeddings", body(size)
    for name in ["embedding", "lower-case"]:
        yield name, "/v1/embeddings", {"input": "B" * LIMIT}
    for path, body in SCORING:
        for size in [16, 17, 19, 20, 22, 23]:
            yield "cross-encoder", path, body(size)
        for size in [22, 23, 25]:
            yield "embedding", path, body(size)


def record(servers, name, path, body):
    engine, client = servers[name]
    engine.admitted = []
    reply = client.post(path, json={"model": "m", **body})
    assert reply.status_code in (200, 400), (path, body, reply.text)
    case = {"model": name, "path": path, "body": body, "status": reply.status_code}
    if reply.status_code != 200:
        return case
    allowed = [tokens for _, tokens in engine.admitted if tokens is not None]
    return {**case, "promptTokens": sum(len(ids) for ids, _ in engine.admitted), "maxTokens": min(allowed, default=None)}


if __name__ == "__main__":
    servers = {name: start(*model) for name, model in MODELS.items()}
    files = {name: files for name, (_, files) in MODELS.items()}
    head = json.dumps({"vllm": vllm.__version__, "tokenizer": tokenizer_json(), "models": files})
    cases = ",\n".join(json.dumps(record(servers, *request)) for request in requests())
    FIXTURE.write_text(f'{head[:-1]}, "cases": [\n{cases}\n]}}\n')
