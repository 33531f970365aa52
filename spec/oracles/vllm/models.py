"""Small models whose templates print what they are given."""

SHOWN = ["documents", "bos_token", "eos_token", "image_token", "boi_token", "add_generation_prompt"]
SHOWN += ["continue_final_message", "truncation", "enable_thinking", "reasoning_effort", "x"]
VARIABLES = "".join(f"{{% if {name} is defined %}} {name}={{{{ {name} }}}}{{% endif %}}" for name in SHOWN)
ECHO = "{{ messages }} tools={{ tools }}" + VARIABLES + "{# content #}"
LOOP = "{% for m in messages %}{% for part in m.content %}{% endfor %}{% endfor %}"
TURNS = "{% for m in messages %}[{{ m.role }}]{{ m.content }}[end]{% endfor %}"
SYSTEM_FIRST = "{% for m in messages[1:] if m.role == 'system' %}{{ raise_exception('system first') }}{% endfor %}"


def model(template=None, config=None, files=None, **settings):
    tokenizer = {"tokenizer_class": "PreTrainedTokenizerFast", "chat_template": template, **(config or {})}
    return {"files": {"tokenizer_config.json": tokenizer, **(files or {})}, "settings": settings}


def named(**templates):
    return [{"name": name, "template": template} for name, template in templates.items()]


MODELS = {
    "strings": model(ECHO),
    "parts": model(LOOP + ECHO + "{# 'developer' #}"),
    "references": model(LOOP + ECHO + "{# tool_reference #}"),
    "parts, no developer": model(LOOP + ECHO),
    "forced parts": model(ECHO, contentFormat="openai"),
    "forced strings": model(LOOP + ECHO, contentFormat="string"),
    "namespace alias": model(
        "{% set ns = namespace(rest=messages) %}{% for m in ns.rest %}{% for p in m.content %}{% endfor %}{% endfor %}"
        + ECHO
    ),
    "defaults": model(
        ECHO, {"eos_token": "<eos>"}, chatTemplateKwargs={"x": "model", "enable_thinking": False, "eos_token": "mine"}
    ),
    "turns": model(TURNS),
    "trims": model(TURNS.replace("m.content", "m.content | trim")),
    "rewrites": model(TURNS.replace("m.content", "m.content | replace('a', 'b')")),
    "no content": model("{{ messages }}"),
    "system first": model(SYSTEM_FIRST + TURNS),
    "needs bos": model("{{ bos_token + '!' }}" + TURNS, {"bos_token": "<s>"}),
    "needs the date": model("{{ strftime_now('') }}" + TURNS),
    "checks for the date": model("{% if strftime_now is defined %}{{ strftime_now('') }}{% endif %}" + TURNS),
    "generation block": model("{% generation %}" + TURNS + "{% endgeneration %}"),
    "refuses none": model("{{ raise_exception('no') if reasoning_effort == 'none' else reasoning_effort }}"),
    "ignores none": model("{{ reasoning_effort if reasoning_effort in ['low', 'high'] else 'high' }}"),
    "named": model(named(default="D", tool_use="T", rag="R")),
    "no default": model(named(tool_use="T")),
    "no template": model(),
    "option": model(named(default="D", tool_use="T"), chatTemplate="{{ 'O' }}"),
    "files": model(
        "config", files={"chat_template.jinja": "a\r\nb\r\n", "additional_chat_templates/tool_use.jinja": "T"}
    ),
    "token objects": model(
        ECHO,
        {
            "bos_token": {"__type": "AddedToken", "content": "<s>", "lstrip": False},
            "eos_token": None,
            "image_token": "<image>",
            "extra_special_tokens": {"boi_token": "<boi>"},
        },
    ),
    "token map": model(
        ECHO,
        {"bos_token": "<old>"},
        {"special_tokens_map.json": {"bos_token": {"content": "<s>", "lstrip": False}, "eos_token": "</s>"}},
    ),
    "unread token map": model(
        ECHO,
        {"bos_token": "<old>", "added_tokens_decoder": {}},
        {"special_tokens_map.json": {"bos_token": "<s>", "eos_token": "</s>"}},
    ),
}


def config(architecture="LlamaForCausalLM", model_type="llama", **fields):
    return {"architectures": [architecture], "model_type": model_type, **fields}


def scaled(key="rope_scaling", **rope):
    return config(max_position_embeddings=4096, **{key: rope})


PHI = {"max_position_embeddings": 131072, "original_max_position_embeddings": 4096}
PHI_FACTORS = {"short_factor": [1.0] * 48, "long_factor": [2.0] * 48}
LINEAR = {"rope_type": "linear", "factor": 8.0}
LLAMA3 = {"low_freq_factor": 1.0, "high_freq_factor": 4.0, "original_max_position_embeddings": 1024}

CONFIGS = {
    "max_position_embeddings": config(max_position_embeddings=4096),
    "n_positions": config("GPT2LMHeadModel", "gpt2", n_positions=777),
    **{
        f"a smaller {key}": config(max_position_embeddings=4096, **{key: 1000})
        for key in [
            "max_seq_len",
            "seq_length",
            "max_target_positions",
            "max_sequence_length",
            "max_seq_length",
            "seq_len",
        ]
    },
    "a larger seq_length": config(max_position_embeddings=4096, seq_length=9000),
    "a larger model_max_length": config(max_position_embeddings=4096, model_max_length=9000),
    "a sliding window": config("MistralForCausalLM", "mistral", max_position_embeddings=32768, sliding_window=4096),
    "null scaling": config(max_position_embeddings=4096, rope_scaling=None),
    "linear": scaled(rope_type="linear", factor=2.5),
    "dynamic, by the old key": scaled(type="dynamic", factor=2.0),
    "rope_parameters": scaled("rope_parameters", rope_theta=1e4, **LINEAR),
    "default with a factor": scaled(rope_type="default", factor=2.0),
    "yarn": scaled(rope_type="yarn", factor=4.0, original_max_position_embeddings=4096),
    "yarn without an original length": scaled(type="yarn", factor=4.0),
    "llama3": scaled(rope_type="llama3", factor=8.0, **LLAMA3),
    "longrope": config("Phi3ForCausalLM", "phi3", **PHI, rope_scaling={"type": "longrope", **PHI_FACTORS}),
    "su": config("Phi3ForCausalLM", "phi3", **PHI, rope_scaling={"type": "su", **PHI_FACTORS}),
    "gemma3": config("Gemma3ForCausalLM", "gemma3_text", max_position_embeddings=32768, rope_scaling=LINEAR),
    "gemma3 without a length": config(
        "Gemma3ForConditionalGeneration", "gemma3", text_config={"model_type": "gemma3_text", "rope_scaling": LINEAR}
    ),
    "scaling by layer type": config(
        "Olmo3ForCausalLM",
        "olmo3",
        max_position_embeddings=4096,
        rope_parameters={
            "full_attention": {"rope_theta": 1e4, **LINEAR},
            "sliding_attention": {"rope_theta": 1e4, "rope_type": "default"},
        },
    ),
    "text_config": config(
        "LlavaForConditionalGeneration",
        "llava",
        max_position_embeddings=100,
        text_config={"model_type": "llama", "max_position_embeddings": 8192, "rope_scaling": LINEAR},
    ),
    "thinker_config": config(
        "Qwen2_5OmniModel",
        "qwen2_5_omni",
        thinker_config={"model_type": "qwen2_5_omni_thinker", "text_config": {"max_position_embeddings": 12345}},
    ),
}
