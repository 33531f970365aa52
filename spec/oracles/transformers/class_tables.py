"""Writes lib/tokenizer/rebuild/classes.generated.json by building each tokenizer class on a toy vocabulary."""

import base64
import inspect
import json
import struct
import tempfile
from pathlib import Path

import transformers
from tables import write_table
from tokenizers import AddedToken, Tokenizer, models, pre_tokenizers, processors
from transformers import TokenizersBackend
from transformers.convert_slow_tokenizer import SLOW_TO_FAST_CONVERTERS
from transformers.models.auto import tokenization_auto as auto
from vllm.tokenizers.registry import _MODEL_TYPES_WITH_INCORRECT_TOKENIZER_CLASS

# Read a class's source before listing it: a probe does not see what its other methods do to text.
CLASSES = """Albert Bert BigBird Camembert CLIP CodeGen CodeLlama Cohere Deberta DebertaV2 DistilBert
DPRContextEncoder DPRQuestionEncoder Ergo Gemma GPT2 GPTNeoX Llama MPNet Qwen2 Qwen3_5 Roberta Siglip2 T5 XGLM
XLMRoberta""".split()

NAMES = TokenizersBackend.SPECIAL_TOKENS_ATTRIBUTES
FIRST_TOKEN_ID = 200
PIECES = [f"p{at}" for at in range(FIRST_TOKEN_ID)] + [f"{{{name}}}" for name in NAMES] + ["[CLS]", "[SEP]"]
CHARSMAP = struct.pack("<II", 4, 0)
FILE_PROCESSOR = processors.BertProcessing(("file", 0), ("file", 0))
STAGES = ["normalizer", "pre_tokenizer", "post_processor", "decoder", "model"]
# Facts about the model's files, and the arguments that stand for them.
FACTS = {
    "has_charsmap": {"_spm_precompiled_charsmap": CHARSMAP},
    "has_post_processor": {"post_processor": FILE_PROCESSOR},
}
ABSENT = "absent"


def build(cls, **arguments):
    if cls is TokenizersBackend:
        return cls(tokenizer_object=Tokenizer(models.BPE(vocabulary(models.BPE), [])), **arguments)
    return cls(vocab=vocabulary(cls.model), **arguments)


def vocabulary(model):
    return (
        [(piece, 0.0) for piece in PIECES]
        if model in (models.Unigram, None)
        else {p: at for at, p in enumerate(PIECES)}
    )


def with_placeholders(value):
    if value == json.loads(FILE_PROCESSOR.__getstate__()):
        return "{post_processor}"
    if value == base64.b64encode(CHARSMAP).decode():
        return "{charsmap}"
    if isinstance(value, dict):
        return {key: with_placeholders(member) for key, member in value.items() if key not in ("vocab", "merges")}
    if isinstance(value, list):
        return [with_placeholders(item) for item in value]
    is_token_id = type(value) is int and 0 <= value - FIRST_TOKEN_ID < len(NAMES)
    return f"{{{NAMES[value - FIRST_TOKEN_ID]}_id}}" if is_token_id else value


def stages(cls, options):
    """The pipeline for these options, or None if the class refuses them."""
    arguments = {name: f"{{{name}}}" for name in NAMES}
    for name, value in options.items():
        if name in FACTS:
            arguments |= FACTS[name] if value is True else {}
        elif value != ABSENT:
            arguments[name] = value
    try:
        written = json.loads(build(cls, **arguments).backend_tokenizer.to_str())
    except TypeError:
        return None
    names = ["post_processor"] if cls is TokenizersBackend else STAGES
    return with_placeholders({name: written[name] for name in names})


def merged(option, cases):
    """One value, with a choice by `option` at each place where the cases differ."""
    first, *rest = values = list(cases.values())
    if all(value == first for value in rest):
        return first
    shapes = [(list(it), it.get("type"), it.get("by")) if isinstance(it, dict) else None for it in values]
    if shapes[0] and all(shape == shapes[0] for shape in shapes):
        return {key: merged(option, {case: value[key] for case, value in cases.items()}) for key in first}
    return {"by": option, **{case: value for case, value in cases.items() if case == ABSENT or value != cases[ABSENT]}}


def choices(cls, options, chosen):
    if not options:
        return stages(cls, chosen)
    option, *rest = options
    values = [ABSENT, True] if option in FACTS else [ABSENT, True, False, None]
    cases = {json.dumps(value).strip('"'): choices(cls, rest, {**chosen, option: value}) for value in values}
    return cases[ABSENT] and merged(option, {case: value for case, value in cases.items() if value})


def options_of(cls):
    """The options that change the pipeline."""
    parameters = [it for base in cls.__mro__[:2] for it in inspect.signature(base.__init__).parameters.values()]
    flags = [
        it.name for it in parameters if isinstance(it.default, bool) or it.name in ("add_prefix_space", "strip_accents")
    ]
    plain = stages(cls, {})
    candidates = dict.fromkeys([*FACTS, "add_bos_token", "add_eos_token", *flags])
    return [name for name in candidates if any(stages(cls, {name: value}) != plain for value in (True, False))]


def special_tokens(cls):
    plain = build(cls)
    added = {token.content: token for token in plain.added_tokens_decoder.values()}
    named = {
        name: {"content": text, **({"lstrip": True} if added[text].lstrip else {})}
        for name, text in plain.special_tokens_map.items()
    }
    return {"named": named, "extra": [str(token) for token in plain.extra_special_tokens]}


def reset_tokens(cls):
    """Which special tokens lose the flags that they were saved with."""
    named, extra = (AddedToken(piece, rstrip=True, special=True) for piece in PIECES[:2])
    tokenizer = build(
        cls, added_tokens_decoder={0: named, 1: extra}, eos_token=named, extra_special_tokens=[extra.content]
    )
    return [kind for at, kind in enumerate(["named", "extra"]) if not tokenizer.added_tokens_decoder[at].rstrip]


def describe(cls, inherited):
    own = {
        name: stage
        for name, stage in choices(cls, options_of(cls), {}).items()
        if (name, stage) not in inherited.items()
    }
    return {**special_tokens(cls), "resets": reset_tokens(cls), "stages": own}


def class_names():
    """For each name that transformers knows, the class that it stands for."""
    names = {*auto.TOKENIZER_MAPPING_NAMES.values(), *SLOW_TO_FAST_CONVERTERS, *dir(transformers), "BloomTokenizer"}
    names = sorted(
        name for name in names if name and name.endswith(("Tokenizer", "Backend")) and name != "AutoTokenizer"
    )
    found = {name: cls.__name__ for name in names if (cls := auto.tokenizer_class_from_name(name))}
    return {name: "TokenizersBackend" if cls == "PythonBackend" else cls for name, cls in found.items()}


def mistral_split():
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.Whitespace()])
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "config.json").write_text('{"model_type": "mistral"}')
        TokenizersBackend._patch_mistral_regex(tokenizer, folder, is_local=True, fix_mistral_regex=True)
    return json.loads(tokenizer.to_str())["pre_tokenizer"]["pretokenizers"][0]


if __name__ == "__main__":
    generic = describe(TokenizersBackend, {})
    classes = {
        f"{name}Tokenizer": describe(getattr(transformers, f"{name}Tokenizer"), generic["stages"]) for name in CLASSES
    }
    write_table(
        "lib/tokenizer/rebuild/classes.generated.json",
        classes={"TokenizersBackend": generic, **classes},
        classByName=class_names(),
        classByModelType={
            key: name.removesuffix("Fast") for key, name in sorted(auto.TOKENIZER_MAPPING_NAMES.items()) if name
        },
        distrustedModelTypes=sorted(auto.MODELS_WITH_INCORRECT_HUB_TOKENIZER_CLASS),
        genericModelTypes=sorted(_MODEL_TYPES_WITH_INCORRECT_TOKENIZER_CLASS),
        genericHubIds=auto.MODEL_IDS_TO_TOKENIZERS_BACKEND,
        mistralSplit=mistral_split(),
    )
