"""Small models of each family, over a vocabulary in which a byte's id is its value."""

import base64

from transformers.convert_slow_tokenizer import bytes_to_unicode

BYTE_LEVEL = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": False, "use_regex": True}
TOKENIZER = {
    "version": "1.0",
    "pre_tokenizer": BYTE_LEVEL,
    "decoder": BYTE_LEVEL,
    "model": {"type": "BPE", "vocab": {piece: byte for byte, piece in bytes_to_unicode().items()}, "merges": []},
}
PATTERN = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
TEXT = {"max_position_embeddings": 200000}


def template(marker):
    """It loops over content, so vLLM hands it parts. With no marker it takes strings."""
    part = "{{ '" + str(marker) + "' ~ p.detail if p.type == 'image' else p.text }}"
    content = (
        "{% if m.content is string %}{{ m.content }}{% else %}{% for p in m.content %}"
        + part
        + "{% endfor %}{% endif %}"
    )
    return "{% for m in messages %}{{ m.role }}:\n" + (content if marker else "{{ m.content }}") + ";{% endfor %}"


def model(architecture, model_type, config, special, plain=(), named={}, marker=None, files={}, settings={}):
    """`special` and `plain` are its added tokens, from id 256 on."""
    files = {
        "config.json": {"architectures": [architecture], "model_type": model_type, **config},
        "tokenizer_config.json": {"tokenizer_class": "TokenizersBackend", "pad_token": special[-1], **named},
        "chat_template.jinja": template(marker),
        **files,
    }
    return {"special": special, "plain": list(plain), "files": files, "settings": settings}


def vision(name, model_type, config, special, image, processor={}, **rest):
    files = {"preprocessor_config.json": image, "processor_config.json": processor}
    files = {file: content for file, content in files.items() if content}
    return model(f"{name}ForConditionalGeneration", model_type, config, special, files=files, **rest)


def qwen(name, model_type, image, marker="<|vision_start|><|image_pad|><|vision_end|>", **rest):
    special = ["<|image_pad|>", "<|video_pad|>", "<|vision_start|>", "<|vision_end|>"]
    ids = dict(
        zip(["image_token_id", "video_token_id", "vision_start_token_id", "vision_end_token_id"], range(256, 260))
    )
    config = {**ids, "text_config": TEXT, "vision_config": {"patch_size": image.get("patch_size", 14)}}
    return vision(
        name,
        model_type,
        config,
        special,
        {"image_processor_type": "Qwen2VLImageProcessor", **image},
        marker=marker,
        **rest,
    )


def gemma3(image, processor, marker):
    named = {"boi_token": "<start_of_image>", "image_token": "<image_soft_token>", "eoi_token": "<end_of_image>"}
    image = {"image_processor_type": "Gemma3ImageProcessor", **image}
    newlines = ["\n" * count for count in range(1, 5)]
    return vision(
        "Gemma3",
        "gemma3",
        {"text_config": TEXT},
        list(named.values()),
        image,
        processor,
        plain=newlines,
        named=named,
        marker=marker,
    )


def gemma4(vision_config, marker, name="Gemma4", model_type="gemma4"):
    named = {"boi_token": "<|image>", "eoi_token": "<image|>", "image_token": "<|image|>"}
    named |= {"boa_token": "<|audio>", "eoa_token": "<audio|>", "audio_token": "<|audio|>"}
    config = {
        "boi_token_id": 256,
        "eoi_token_id": 257,
        "image_token_id": 258,
        "text_config": TEXT,
        "vision_config": vision_config,
    }
    processor = {
        "image_processor": {"image_processor_type": f"{name}ImageProcessor"},
        "video_processor": {"video_processor_type": f"{name}VideoProcessor"},
        "feature_extractor": {"feature_extractor_type": f"{name}AudioFeatureExtractor"},
    }
    return vision(name, model_type, config, [*named.values(), "<|video|>"], None, processor, named=named, marker=marker)


def pixtral(name, patch, merge, longest):
    config = {"image_token_index": 256, "text_config": {"model_type": "mistral", **TEXT}}
    config |= {
        "vision_config": {"model_type": "pixtral", "patch_size": patch},
        **({"spatial_merge_size": merge} if merge > 1 else {}),
    }
    image = {"image_processor_type": "PixtralImageProcessor", "patch_size": patch, "size": {"longest_edge": longest}}
    processor = {"processor_class": "PixtralProcessor", "patch_size": patch, "spatial_merge_size": merge}
    return vision(name, name.lower(), config, ["[IMG]", "[IMG_BREAK]", "[IMG_END]"], image, processor, marker="[IMG]")


def mistral(version, image):
    vocab = [
        {"rank": byte, "token_bytes": base64.b64encode(bytes([byte])).decode(), "token_str": None}
        for byte in range(256)
    ]
    config = {
        "pattern": PATTERN,
        "num_vocab_tokens": 256,
        "default_vocab_size": 356,
        "default_num_special_tokens": 100,
        "version": version,
    }
    params = {
        "dim": 64,
        "n_layers": 1,
        "head_dim": 16,
        "hidden_dim": 64,
        "n_heads": 4,
        "n_kv_heads": 4,
        "norm_eps": 1e-5,
        "vocab_size": 356,
        **TEXT,
    }
    params["vision_encoder"] = {
        "image_size": image["max_image_size"],
        "patch_size": image["image_patch_size"],
        "image_token_id": 10,
    }
    files = {"tekken.json": {"config": config, "vocab": vocab, "image": image}, "params.json": params}
    return {"files": {**files, "consolidated.safetensors": "\x02\0\0\0\0\0\0\0{}"}, "settings": {}}


def llama4(side, image, marker):
    special = [
        f"<|{name}|>" for name in ["image", "image_start", "image_end", "patch", "tile_x_separator", "tile_y_separator"]
    ]
    config = {"text_config": TEXT, "vision_config": {"image_size": side}}
    image = {"image_processor_type": "Llama4ImageProcessor", "size": {"height": side, "width": side}, **image}
    return vision("Llama4", "llama4", config, special, image, marker=marker)


def idefics3(name, image, processor, marker):
    special = ["<image>", "<fake_token_around_image>", "<end_of_utterance>", "<row_1_col_1>", "<row_2_col_1>"]
    image = {"image_processor_type": f"{name}ImageProcessor", **image}
    return vision(
        name, name.lower(), {"text_config": {"model_type": "llama", **TEXT}}, special, image, processor, marker=marker
    )


def deepseek(version, settings={}):
    special = ["<｜begin▁of▁sentence｜>", "<｜end▁of▁sentence｜>", "<｜ref｜>", "<｜System｜>"]
    plain = ["<｜User｜>", "<｜Assistant｜>", "<think>", "</think>", "｜DSML｜", "<｜action｜>"]
    return model(
        f"Deepseek{version}ForCausalLM", f"deepseek_{version.lower()}", TEXT, special, plain, settings=settings
    )


PICTURE_MODELS = {
    "qwen2-vl": qwen("Qwen2VL", "qwen2_vl", {}, marker=None, settings={"mmProcessorKwargs": {"min_pixels": 30000}}),
    "qwen2.5-vl": qwen("Qwen2_5_VL", "qwen2_5_vl", {"min_pixels": 3136, "max_pixels": 2000000}),
    "qwen3-vl": qwen(
        "Qwen3VL", "qwen3_vl", {"patch_size": 16, "size": {"shortest_edge": 65536, "longest_edge": 1500000}}
    ),
    "qwen3.5": qwen("Qwen3_5", "qwen3_5", {"patch_size": 16}, settings={"mmProcessorKwargs": {"max_pixels": 300000}}),
    "gemma3": gemma3({}, {}, "<start_of_image>"),
    "gemma3-strings": gemma3(
        {"do_pan_and_scan": True, "pan_and_scan_max_num_crops": 2, "image_seq_length": 9},
        {"image_seq_length": 64},
        None,
    ),
    "gemma4": gemma4({"default_output_length": 280}, "<|image|>"),
    "gemma4-strings": gemma4({"default_output_length": 140}, None),
    "gemma4-unified": gemma4({"num_soft_tokens": 560}, "<|image|>", "Gemma4Unified", "gemma4_unified"),
    "pixtral": pixtral("Llava", 16, 1, 1024),
    "mistral3": pixtral("Mistral3", 14, 2, 1540),
    "mistral-v3": mistral("v3", {"image_patch_size": 16, "max_image_size": 1024}),
    "mistral-v7": mistral("v7", {"image_patch_size": 14, "max_image_size": 770, "spatial_merge_size": 2}),
    "llama4": llama4(336, {}, "<|image|>"),
    "llama4-strings": llama4(112, {"max_patches": 6, "resize_to_max_canvas": True}, None),
    "idefics3": idefics3("Idefics3", {}, {}, None),
    "smolvlm": idefics3(
        "SmolVLM",
        {"size": {"longest_edge": 1024}, "max_image_size": {"longest_edge": 256}},
        {"image_seq_len": 64},
        "<image>",
    ),
}
CHAT_MODELS = {
    "deepseek-v3.2": deepseek("V32"),
    "deepseek-v4": deepseek("V4"),
    "deepseek-v4.1": deepseek("V41"),
    "deepseek-v4-quick": deepseek("V4", {"chatTemplateKwargs": {"thinking": False}}),
}
