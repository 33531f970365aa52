"""Small model folders that exercise how vLLM builds a tokenizer and derives a length. Their vocabularies are toys."""

import json
import random

from class_tables import CLASSES
from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors, trainers

PROMPTS = [
    "",
    " Hello  World , don't x = [\n    12345,\n] ",
    "<s>the cafe\u0301 </s> ok <tool> <mask> <|endoftext|>the <new> e[MASK] <extra_id_1> 中❤️",
]
CHAT = [{"role": "user", "content": "the x"}]
TEMPLATE = "{{ bos_token }}|{{ unk_token }}|{{ pad_token }}|{{ image_token }}|{{ messages[0].content }} {{ eos_token }}"
CORPUS = [*PROMPTS[:2], "the café ok e the world hello 123 45 <>|/_[] MASK new tool mask endoftext extra_id"] * 3
SPECIAL = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "[UNK]", "[CLS]", "[SEP]"]


def token(content, **flags):
    return {
        "content": content,
        "single_word": False,
        "lstrip": False,
        "rstrip": False,
        "normalized": False,
        "special": True,
        **flags,
    }


def _trained(model, trainer, normalizer, pre_tokenizer, decoder):
    tokenizer = Tokenizer(model)
    tokenizer.normalizer, tokenizer.pre_tokenizer, tokenizer.decoder = normalizer, pre_tokenizer, decoder
    tokenizer.train_from_iterator(CORPUS, trainer)
    tokenizer.post_processor = processors.TemplateProcessing(single="<s> $A", special_tokens=[("<s>", 0)])
    tokenizer.add_tokens(["<tool>"])
    written = json.loads(tokenizer.to_str())
    written["added_tokens"] = [it for it in written["added_tokens"] if not it["content"].startswith("<0x")]
    return written


def bases():
    """A tokenizer.json of each family, whose stages differ from those of every class."""
    common = {"show_progress": False, "special_tokens": SPECIAL}
    with_bytes = {**common, "special_tokens": SPECIAL + [f"<0x{byte:02X}>" for byte in range(256)]}
    threes = pre_tokenizers.Split(Regex(r"\p{N}{1,3}"), "isolated")
    spelling = [decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse(), decoders.Strip(" ", left=1)]
    return {
        "bytes": _trained(
            models.BPE(ignore_merges=True),
            trainers.BpeTrainer(vocab_size=310, initial_alphabet=pre_tokenizers.ByteLevel.alphabet(), **common),
            None,
            pre_tokenizers.Sequence([threes, pre_tokenizers.ByteLevel(add_prefix_space=False)]),
            decoders.ByteLevel(),
        ),
        "pieces": _trained(
            models.BPE(byte_fallback=True, unk_token="<unk>", fuse_unk=True),
            trainers.BpeTrainer(vocab_size=350, **with_bytes),
            normalizers.Sequence([normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")]),
            None,
            decoders.Sequence(spelling),
        ),
        "wordpiece": _trained(
            models.WordPiece(unk_token="[UNK]"),
            trainers.WordPieceTrainer(vocab_size=110, **common),
            None,
            pre_tokenizers.Whitespace(),
            decoders.WordPiece(cleanup=False),
        ),
        "unigram": _trained(
            models.Unigram(),
            trainers.UnigramTrainer(vocab_size=70, unk_token="<unk>", **common),
            normalizers.NFKC(),
            pre_tokenizers.Metaspace(),
            decoders.Metaspace(),
        ),
    }


FAMILIES = {
    "pieces": "CodeLlama Ergo Gemma Llama Siglip2",
    "wordpiece": "Bert DistilBert DPRContextEncoder DPRQuestionEncoder MPNet",
    "unigram": "Albert BigBird Camembert DebertaV2 T5 XGLM XLMRoberta",
}
SAVED = {str(at): token(content) for at, content in enumerate(SPECIAL)}


def folder(name, model_type="llama", config={}, files={}, base=None, **options):
    """`name` is the class. `base` names the tokenizer.json."""
    base = base or next((family for family, names in FAMILIES.items() if name in names.split()), "bytes")
    stated = {"tokenizer_class": f"{name}Tokenizer"} if name else {}
    if name in ("Albert", "BigBird", "CLIP", "DebertaV2"):
        options = {"unk_token": "<unk>", **options}
    architecture = {"architectures": ["LlamaForCausalLM"], "model_type": model_type}
    return {
        "base": base,
        "files": {
            "config.json": {**architecture, **config},
            "tokenizer_config.json": {**stated, "chat_template": TEMPLATE, **options},
            **files,
        },
    }


def encoder(files={}, **options):
    config = {"architectures": ["BertModel"], "position_embedding_type": "absolute", "max_position_embeddings": 514}
    return folder("Bert", "bert", config, files, **options)


def sized(model_type, files={}, **config):
    return folder(None, model_type, config, files, tokenizer_class="PreTrainedTokenizerFast")


def mistral(params, **config):
    sizes = {"dim": 64, "n_layers": 1, "head_dim": 8, "hidden_dim": 64, "n_heads": 8, "n_kv_heads": 8, "norm_eps": 1e-5}
    files = {"params.json": {**sizes, "vocab_size": 400, "dtype": "bfloat16", **params}, "consolidated.safetensors": ""}
    return sized("mistral", files, **config)


def long_rope(kind, factors):
    lists = {"short_factor": [1] * factors, "long_factor": [2] * factors}
    rope = {"rope_type": kind, "rope_theta": 1e4, "original_max_position_embeddings": 8192, **lists}
    return {"max_position_embeddings": 131072, "hidden_size": 128, "num_attention_heads": 32, "rope_parameters": rope}


STRIPPING = {**SAVED, "2": token("</s>", rstrip=True), "4": token("<mask>", lstrip=True)}
OLDER = {
    "special_tokens_map.json": {"eos_token": token("</s>", rstrip=True), "additional_special_tokens": ["<extra_id_1>"]},
    "added_tokens.json": {"<new>": 900},
}
REMOTE = {"AutoTokenizer": ["code.Slow", None]}

FOLDERS = {
    **{f"class {name}": folder(name) for name in CLASSES},
    "an alias": folder("Bart"),
    "a Fast name": folder(None, tokenizer_class="GPT2TokenizerFast"),
    "a name that nobody knows": folder("Novel"),
    "the class of the model type": folder(None, "gpt2"),
    "the class in config.json": folder(None, config={"tokenizer_class": "Qwen2Tokenizer"}),
    "a generic model type": folder("GPT2", "granite"),
    "a Mistral model type": folder("Llama", "mistral"),
    "a distrusted model type": folder("Llama", "qwen2", base="bytes"),
    "a generic class over a model type": folder(None, "gpt2", tokenizer_class="PreTrainedTokenizerFast"),
    "remote code that is not needed": folder("GPT2", "granite", auto_map=REMOTE),
    "Llama over bytes": folder("Llama", base="bytes"),
    "Llama, legacy": folder("Llama", legacy=True, add_bos_token=False, add_eos_token=True),
    "Llama without a space": folder("Llama", add_prefix_space=False),
    "GPT2 with a space": folder("GPT2", add_prefix_space=True, bos_token=None),
    "cased Bert": folder("Bert", do_lower_case=False, strip_accents=True, clean_up_tokenization_spaces=True),
    "no clean-up for BPE": folder("GPT2", clean_up_tokenization_spaces=True),
    "clean-up for T5": folder("T5", clean_up_tokenization_spaces=True, extra_ids=1),
    "saved tokens replace": folder("Llama", added_tokens_decoder={**SAVED, "900": token("<new>")}),
    "saved tokens merge": folder(None, added_tokens_decoder={**STRIPPING, "900": token("<new>", special=False)}),
    "Qwen2 resets flags": folder(
        "Qwen2", added_tokens_decoder=STRIPPING, eos_token="</s>", extra_special_tokens=["<mask>"]
    ),
    "Cohere resets flags": folder(
        "Cohere", added_tokens_decoder=STRIPPING, eos_token="</s>", extra_special_tokens=["<mask>"]
    ),
    "older files": folder("GPT2", files=OLDER),
    "older files beside saved tokens": folder("GPT2", files=OLDER, added_tokens_decoder=SAVED),
    "extra tokens by name": folder(
        "Gemma", extra_special_tokens={"image_token": "<new>"}, additional_special_tokens=["<extra_id_1>"]
    ),
    "extra tokens by name beside older files": folder(
        "GPT2", files=OLDER, extra_special_tokens={"image_token": "<new>"}, additional_special_tokens=["<mask>"]
    ),
    "split special tokens": folder("GPT2", split_special_tokens=True),
    "split special tokens in WordPiece": folder("Bert", split_special_tokens=True),
    "a pooling model's tokenizer limit": encoder(model_max_length=512),
    "sentence-transformers": encoder({"sentence_bert_config.json": {"max_seq_length": 256, "do_lower_case": True}}),
    "a class's default length": sized("qwen3"),
    "a length under an alias": sized("gpt2", max_position_embeddings=4096),
    "no length at all": sized("bloom"),
    "LongRoPE in Phi-3": sized("phi3", **long_rope("longrope", 2)),
    "LongRoPE in Llama": sized("llama", **long_rope("longrope", 2)),
    "params.json": mistral({"max_position_embeddings": 9000}, max_position_embeddings=5000),
    "params.json without a length": mistral({}, max_position_embeddings=5000),
    "params.json with max_seq_len": mistral({"max_seq_len": 3000}, max_position_embeddings=5000),
}


def random_folder(seed):
    """A class with options and tokens in an arbitrary mixture."""
    chance = random.Random(seed)
    contents = [*SPECIAL, "<tool>", "<new>", "<|endoftext|>", "<extra_id_1>"]
    flags = ["lstrip", "rstrip", "normalized", "special"]

    def saved(content):
        return token(content, **{flag: chance.random() < 0.4 for flag in flags})

    def named():
        content = chance.choice(contents)
        return chance.choice([content, {"__type": "AddedToken", **saved(content)}])

    switches = """add_prefix_space legacy do_lower_case keep_accents strip_accents split_by_punct add_bos_token
    add_eos_token clean_up_tokenization_spaces""".split()
    options = {
        **{name: chance.random() < 0.5 for name in switches},
        **{f"{name}_token": named() for name in ["bos", "eos", "pad", "mask", "image"]},
        "added_tokens_decoder": {str(at * 100): saved(it) for at, it in enumerate(chance.sample(contents, 7))},
        "additional_special_tokens": chance.sample(contents, 2),
        "extra_special_tokens": chance.choice([{}, [], [named()], {"audio_token": "<new>"}]),
    }
    options = {name: value for name, value in options.items() if chance.random() < 0.45}
    return folder(chance.choice([*CLASSES, None, "Llama", "Qwen2"]), files=chance.choice([{}, OLDER]), **options)
