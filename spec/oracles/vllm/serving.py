"""vLLM's render server in this process, on a model made of the given files and a tokenizer of single bytes."""

import asyncio
import json
import tempfile
from pathlib import Path

from fastapi.testclient import TestClient
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors
from vllm.config import VllmConfig
from vllm.engine.arg_utils import AsyncEngineArgs
from vllm.entrypoints.common.cli_args import make_arg_parser
from vllm.entrypoints.launchers.render import entry
from vllm.utils.argparse_utils import FlexibleArgumentParser

BOS = "<bos>"
CONFIG = {"architectures": ["LlamaForCausalLM"], "model_type": "llama", "max_position_embeddings": 100000}
ROUTES = {
    "tokenize": "/tokenize",
    "chatCompletions": "/v1/chat/completions/render",
    "messages": "/v1/messages/render",
    "responses": "/v1/responses/render",
}
FLAGS = {
    "chatTemplate": lambda text: ["--chat-template", text],
    "chatTemplateKwargs": lambda kwargs: ["--default-chat-template-kwargs", json.dumps(kwargs)],
    "contentFormat": lambda name: ["--chat-template-content-format", name],
    "mmProcessorKwargs": lambda kwargs: ["--mm-processor-kwargs", json.dumps(kwargs)],
}


def _tokenizer():
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({piece: index for index, piece in enumerate(alphabet)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens([BOS])
    tokenizer.post_processor = processors.TemplateProcessing(single=f"{BOS} $A", special_tokens=[(BOS, 256)])
    return tokenizer


def configure(files, flags=()):
    """vLLM's parsed arguments and model config for these files, of which None leaves one out."""
    folder = Path(tempfile.mkdtemp())
    _tokenizer().save(str(folder / "tokenizer.json"))
    for name, content in {"config.json": CONFIG, **files}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        if content is None:
            (folder / name).unlink(missing_ok=True)
        else:
            (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))
    parser = make_arg_parser(FlexibleArgumentParser())
    args = parser.parse_args(["--model", str(folder), "--served-model-name", "m", *flags])
    return args, AsyncEngineArgs.from_cli_args(args).create_model_config()


def start(files, settings={}):
    """A client of the server."""
    parser = "mistral" if "tekken.json" in files else "pythonic"
    flags = ["--trust-request-chat-template", "--enable-auto-tool-choice", "--tool-call-parser", parser]
    flags.append("--trust-request-mm-kwargs")
    args, config = configure(files, flags + [flag for name, value in settings.items() for flag in FLAGS[name](value)])
    app = entry.build_app(args, ("render",))
    asyncio.run(entry.init_render_app_state(VllmConfig(model_config=config), app.state, args))
    return TestClient(app, raise_server_exceptions=False)


def serve(files, settings):
    """A function from an API and a JSON body to the text of the ids that vLLM makes of it, or None if it refuses."""
    client = start(files, settings)

    def prompt(api, body):
        reply = client.post(ROUTES[api], content=body, headers={"content-type": "application/json"})
        if reply.status_code != 200:
            return None
        ids = reply.json()["tokens" if api == "tokenize" else "token_ids"]
        return client.post("/detokenize", json={"tokens": ids}).json()["prompt"]

    return prompt
