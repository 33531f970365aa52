"""Writes lib/models/model-types.generated.json: the lengths and templates that go with each model type."""

import inspect

from tables import write_table
from transformers import CONFIG_MAPPING
from vllm.transformers_utils.chat_templates import registry as templates
from vllm.transformers_utils.config import _CONFIG_REGISTRY

LENGTH_KEYS = """max_position_embeddings n_positions max_seq_len seq_length model_max_length max_target_positions
max_sequence_length max_seq_length seq_len original_max_position_embeddings""".split()
MARK = 1234560


def reads_top_level(cls):
    """Whether a config without a text part hands its own keys on to that part."""
    try:
        return cls(max_position_embeddings=MARK).get_text_config().max_position_embeddings == MARK
    except Exception:
        return False


def describe(cls):
    config = cls()
    text = config.get_text_config()
    aliases = {old: new for old, new in text.attribute_map.items() if old in LENGTH_KEYS or new in LENGTH_KEYS}
    values = {aliases.get(key, key): getattr(text, key, None) for key in LENGTH_KEYS}
    defaults = {key: value for key, value in values.items() if type(value) is int}
    if getattr(config, "position_embedding_type", None) == "absolute":
        defaults["position_embedding_type"] = "absolute"
    rope_reader = getattr(text, "convert_rope_params_to_dict", None)
    entry = {
        "defaults": defaults,
        "aliases": aliases,
        "ignoresTopLevel": text is not config and not reads_top_level(cls),
        "yarnIsLongRope": rope_reader and '["su", "yarn"]' in inspect.getsource(rope_reader),
    }
    return {key: value for key, value in entry.items() if value}


if __name__ == "__main__":
    types = {}
    for name in sorted({*CONFIG_MAPPING.keys(), *_CONFIG_REGISTRY}):
        try:
            types[name] = describe(_CONFIG_REGISTRY[name] if name in _CONFIG_REGISTRY else CONFIG_MAPPING[name])
        except Exception as error:
            print(f"{name} has no defaults: {error!r:.100}")
    write_table(
        "lib/models/model-types.generated.json",
        types=types,
        vllmTemplates=sorted(templates._MODEL_TYPE_TO_CHAT_TEMPLATE_FALLBACK),
        overridingTemplates=sorted(templates._MODEL_TYPES_OVERRIDING_TOKENIZER_CHAT_TEMPLATE),
    )
