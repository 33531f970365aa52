"""Model folders in each vocabulary format: small ones trained here, or the real vocabularies of mistral_common."""

import base64
import io
import json
from pathlib import Path

import mistral_common
import sentencepiece
from tokenizers import Tokenizer, models, pre_tokenizers, trainers
from transformers.convert_slow_tokenizer import bytes_to_unicode

DATA = Path(mistral_common.__file__).parent / "data"
CORPUS = (Path(__file__).resolve().parents[3] / "LICENSE").read_text().splitlines() + ["    indented  ", "中文字 a中 文b 中文"] * 20
CONTROLS = """<unk> <s> </s> [INST] [/INST] [AVAILABLE_TOOLS] [/AVAILABLE_TOOLS] [TOOL_RESULTS] [/TOOL_RESULTS]
[TOOL_CALLS] [IMG] <pad> [IMG_BREAK] [IMG_END] [PREFIX] [MIDDLE] [SUFFIX] [SYSTEM_PROMPT] [/SYSTEM_PROMPT] [TOOL_CONTENT]
[ARGS] [CALL_ID] [THINK] [/THINK] [MODEL_SETTINGS] [/MODEL_SETTINGS]""".split()
PARAMS = {"dim": 64, "n_layers": 1, "head_dim": 16, "hidden_dim": 64, "n_heads": 4, "n_kv_heads": 4, "norm_eps": 1e-5}
LLAMA = {"architectures": ["LlamaForCausalLM"], "model_type": "llama", "max_position_embeddings": 100000}
VISION = {
    "hidden_size": 64, "num_channels": 3, "image_size": 64, "patch_size": 16, "rope_theta": 10000.0, "intermediate_size": 64,
    "num_hidden_layers": 1, "num_attention_heads": 4, "image_token_id": 10, "image_break_token_id": 12, "image_end_token_id": 13,
}
BYTE_OF = {character: byte for byte, character in bytes_to_unicode().items()}


def small_bpe():
    """A vocabulary with the 256 bytes first and in order, and its merges. Its tokens cross every split pattern."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
    tokenizer.train_from_iterator(CORPUS, trainers.BpeTrainer(vocab_size=200, show_progress=False))
    merges = json.loads(tokenizer.to_str())["model"]["merges"]
    return list(dict.fromkeys([*sorted(BYTE_OF, key=BYTE_OF.get), *map("".join, merges)])), merges


def small_sentencepiece(user_defined):
    file = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(CORPUS), model_writer=file, model_type="bpe", vocab_size=450, byte_fallback=True,
        normalization_rule_name="identity", remove_extra_whitespaces=False, allow_whitespace_only_pieces=True,
        control_symbols=CONTROLS[3:20], user_defined_symbols=user_defined, minloglevel=2,
    )
    return file.getvalue()


def all_models(real):
    """Each model's files by name: bytes, text or a JSON value."""
    published = json.loads((DATA / "tekken_240911.json").read_text())
    pieces, merges = small_bpe()
    ranked = [base64.b64encode(bytes(BYTE_OF[it] for it in piece)).decode() for piece in pieces]
    if real:
        ranked = [token["token_bytes"] for token in published["vocab"][:130072]]
    spm = (DATA / "mistral_instruct_tokenizer_241114.model.v7").read_bytes() if real else small_sentencepiece(["[REF]"])
    plain_spm = (DATA / "tokenizer.model.v1").read_bytes() if real else small_sentencepiece([])
    ranks = "".join(f"{token} {rank}\n" for rank, token in enumerate(ranked))

    def mistral(files, size, **more):
        params = {**PARAMS, **more, "vocab_size": size, "max_position_embeddings": 100000}
        return {**files, "consolidated.safetensors": b"\2\0\0\0\0\0\0\0{}", "params.json": params}

    def tekken(version, **more):
        sizes = {"default_vocab_size": len(ranked) + 30, "default_num_special_tokens": 30}
        listed = [{"rank": rank, "token_str": text, "is_control": True} for rank, text in enumerate(CONTROLS)]
        return {
            "config": {"pattern": published["config"]["pattern"], **sizes, "version": f"v{version}"},
            "vocab": [{"rank": rank, "token_bytes": token, "token_str": None} for rank, token in enumerate(ranked)],
            **({"special_tokens": listed} if version > 7 else {}),
            **more,
        }

    def hf(files, name, config=LLAMA, **settings):
        return {**files, "config.json": config, "tokenizer_config.json": {"tokenizer_class": name, **settings}}

    def listed(tokens):
        return {str(id): {"content": text, "special": True, "normalized": False} for id, text in tokens.items()}

    efforts = {"type": "enum", "accepts_none": True, "default": "high", "values": ["none", "high"]}
    shown = {"model_settings_builder": {"reasoning_effort": efforts, "json_schema": {}}}
    image = {"image_patch_size": 16, "max_image_size": 64}
    gpt2 = {
        "vocab.json": {piece: id for id, piece in enumerate([*pieces, "<|endoftext|>"])},
        "merges.txt": "#version: 0.2\n" + "".join(f"{left} {right}\n" for left, right in merges),
    }
    generic, reserved = "PreTrainedTokenizerFast", listed({len(ranked): "<s>", len(ranked) + 2: "[INST]"})
    return {
        **{
            f"tekken v{v}": mistral({"tekken.json": tekken(v, image=image, **more)}, len(ranked) + 30, vision_encoder=VISION)
            for v, more in [(3, {}), (7, {}), (11, {}), (13, {}), (15, shown)]
        },
        **{f"sentencepiece v{v}": mistral({f"tokenizer.model.v{v}": spm}, 32768) for v in [3, 7]},
        "tekken.json, converted": hf({"tekken.json": tekken(3)}, generic),
        "tokenizer.model, Llama's class": hf({"tokenizer.model": spm}, "LlamaTokenizer", add_bos_token=True),
        "tokenizer.model, extra tokens": hf({"tokenizer.model": spm}, "LlamaTokenizer", additional_special_tokens=["<x>"]),
        "tokenizer.model, generic": hf({"tokenizer.model": spm}, generic, added_tokens_decoder=listed({5: "<x>"})),
        "tokenizer.model, not legacy": hf({"tokenizer.model": plain_spm}, generic, legacy=False, add_bos_token=True),
        "tokenizer.model, not legacy, user-defined pieces": hf({"tokenizer.model": spm}, generic, legacy=False),
        "tiktoken.model, generic": hf({"tiktoken.model": ranks}, generic, added_tokens_decoder=reserved),
        "tiktoken.model, Kimi": hf({"tiktoken.model": ranks}, "TikTokenTokenizer", added_tokens_decoder=reserved),
        "vocab.json, GPT-2": hf(gpt2, "GPT2Tokenizer"),
        "vocab.json, Qwen 2": hf(gpt2, "Qwen2Tokenizer", added_tokens_decoder=listed({len(pieces) + 1: "<x>"})),
    }
