"""Writes a tiny GGUF model of zeros around Qwen3's vocabulary, as llama-server does not start without weights.

Usage: python make-gguf.py TOKENIZER_JSON OUTPUT. Needs the gguf package.
"""

import json
import sys

import gguf
import numpy

WIDTH = 32

with open(sys.argv[1], encoding="utf-8") as file:
    definition = json.load(file)
vocab, added = definition["model"]["vocab"], definition["added_tokens"]
special = {token["content"]: token["id"] for token in added}
ids = vocab | special
tokens = sorted(ids, key=ids.get)

writer = gguf.GGUFWriter(sys.argv[2], "llama")
writer.add_context_length(4096)
writer.add_embedding_length(WIDTH)
writer.add_feed_forward_length(WIDTH)
writer.add_block_count(1)
writer.add_head_count(1)
writer.add_layer_norm_rms_eps(1e-6)
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("qwen2")
writer.add_token_list(tokens)
writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
writer.add_token_merges([" ".join(pair) for pair in definition["model"]["merges"]])
writer.add_eos_token_id(tokens.index("<|im_end|>"))

shapes = {"token_embd": (len(tokens), WIDTH)}
shapes |= dict.fromkeys(["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"], WIDTH)
for name in ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"]:
    shapes[f"blk.0.{name}"] = (WIDTH, WIDTH)
for name, shape in shapes.items():
    writer.add_tensor(f"{name}.weight", numpy.zeros(shape, numpy.float32))
writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
