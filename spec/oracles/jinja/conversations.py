"""Random variables for a chat template: mostly well-formed chats, with awkward text, tools and options."""

TEXTS = [
    "Hi", "", " ", "\n\n  padded \n", "it's \"quoted\" \\ <b>&", "\ufeffa\r\nb\x1f\x85", "日本語 🙂 é", "{{ x }} %s {}",
    "<think>\nplan\n</think>\n\nanswer", "</think>", "<tool_response>\nok\n</tool_response>", "/no_think", '{"a": 1}',
]
SCALARS = [None, True, False, 0, -7, 1.0, 2.5e-7, 1e22, 2**64, *TEXTS]
KEYS = ["city", "unit", "type", "items", "10", "2", "__proto__", "constructor", "é", "description"]
TYPES = ["string", "integer", "number", "boolean", "array", "object", ["string", "null"]]
OPTIONS = {
    "enable_thinking": [True, False],
    "thinking": [True, False],
    "reasoning_effort": ["low", "high"],
    "date_string": ["1 Jan 2025"],
    "builtin_tools": [["brave_search", "code_interpreter"]],
    "tools_in_user_message": [False],
    "documents": [[{"title": "T", "text": "Body", "doc_id": 1}]],
}


def value(rng, depth=2):
    kind = rng.randrange(5) if depth else 2
    if kind == 0:
        return [value(rng, depth - 1) for _ in range(rng.randrange(3))]
    return mapping(rng, lambda: value(rng, depth - 1)) if kind == 1 else rng.choice(SCALARS)


def mapping(rng, make):
    return {key: make() for key in rng.sample(KEYS, rng.randrange(4))}


def schema(rng, depth=2, kind=None):
    kind = kind or rng.choice(TYPES if depth else TYPES[:4])
    result = {"type": kind}
    if kind == "object":
        result["properties"] = mapping(rng, lambda: schema(rng, depth - 1))
        result["required"] = list(result["properties"])[: rng.randrange(3)]
    if kind == "array":
        result["items"] = schema(rng, depth - 1)
    extras = [
        ("description", 0.8, lambda: rng.choice(TEXTS)),
        ("enum", 0.15, lambda: rng.sample(SCALARS, 2)),
        ("default", 0.15, lambda: value(rng)),
        ("nullable", 0.1, lambda: True),
        (rng.choice(["oneOf", "anyOf"]), 0.1, lambda: [schema(rng, 0), schema(rng, 0)]),
    ]
    return result | {key: make() for key, chance, make in extras if rng.random() < chance}


def tool(rng):
    parameters = schema(rng, kind="object") if rng.random() < 0.9 else None
    function = {"name": rng.choice(["search", "get_time"]), "description": rng.choice([*TEXTS, None])}
    return {"type": "function", "function": function | {"parameters": parameters}}


def conversation(rng):
    as_parts = rng.random() < 0.25

    def message(role, **more):
        parts = [{"type": "text", "text": rng.choice(TEXTS)} for _ in range(rng.randrange(3))]
        return {"role": role, "content": parts if as_parts and role != "tool" else rng.choice(TEXTS), **more}

    def assistant(**more):
        reasoning = dict.fromkeys(["reasoning", "reasoning_content", "thinking"], rng.choice(TEXTS))
        return message("assistant", **more, **(reasoning if rng.random() < 0.3 else {}))

    def call(number):
        function = {"arguments": mapping(rng, lambda: value(rng)), "name": "search"}
        return {"id": f"call0000{number}", "function": function, "type": "function"}

    messages = [message(rng.choice(["system", "system", "developer"]))] if rng.random() < 0.5 else []
    for _ in range(rng.randint(1, 3)):
        messages.append(message("user"))
        if rng.random() < 0.4:
            calls = [call(number) for number in range(rng.randint(1, 2))]
            messages += [assistant(tool_calls=calls), *(message("tool", tool_call_id=each["id"]) for each in calls)]
        messages.append(assistant())
    messages = messages[: len(messages) - rng.randrange(2)]
    if rng.random() < 0.1:
        rng.shuffle(messages)
    return {
        "messages": messages,
        "tools": [tool(rng) for _ in range(rng.randrange(3))] if rng.random() < 0.6 else None,
        "documents": None,
        "add_generation_prompt": rng.random() < 0.7,
        "bos_token": "<s>",
        "eos_token": "</s>",
        **{name: rng.choice(choices) for name, choices in OPTIONS.items() if rng.random() < 0.15},
    }
