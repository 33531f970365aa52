"""Seeded prompts, and chats on every API. Most chats are sound, and some have one fault."""

import base64
import io
import json

from PIL import Image

FRAGMENTS = [
    *[" ", "  ", " " * 7, " " * 15, " " * 33, "\n", "\r\n", "\n\n", "\t", "\xa0", "\ufeff", "▁", "/", ".", '"', "\\"],
    *["the", " Software", "copyright", "HTTPServer", "it's", "'LL", "12345", "é", "e\u0301", "ß", "🙂", "привет"],
    *["中文字", "a中", "文b", "〇", "々", "の", "<s>", "</s>", "[INST]", "[REF]", "<x>", "<0x41>", "<unk>", "<|endoftext|>"],
]
ARGUMENTS = ['{"a":1.0,"1":[null,"é\\n"]}', "{}", "", "[1e3]", "not json", '"quoted"', ' {"b": {"c": true}} ', "null"]
SCHEMA = {"type": "object", "properties": {"b": {"type": "number", "default": 1.0}, "1": {"description": "é"}}}


def text(random, most=4):
    return "".join(random.choices(FRAGMENTS, k=random.randint(0, most)))


def picture(random):
    file = io.BytesIO()
    Image.new("1", (random.randint(1, 99), random.randint(1, 99))).save(file, "PNG")
    return {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"}}


def chat(random):
    def chance(share):
        return random.random() < share

    def content(thinks=False):
        if chance(0.6):
            return random.choice(["", "x", "x", "x", "x", "x"]) + text(random)
        parts = [{"type": "text", "text": text(random)} for _ in range(random.randint(1, 3))]
        if chance(0.2 if thinks else 0.01):
            parts.insert(random.randint(0, 1), {"type": "thinking", "thinking": text(random), "closed": chance(0.8)})
        if not thinks and chance(0.15):
            parts.insert(random.randint(0, 3), picture(random))
        return parts

    def call():
        id = f"{random.choice(['', 'call_'])}{random.randrange(10**9):09}" if chance(0.97) else "a-b"
        name = "weather" if chance(0.98) else "a.b"
        return {"id": id, "type": "function", "function": {"name": name, "arguments": random.choice(ARGUMENTS)}}

    messages = [{"role": random.choice(["system", "developer"]), "content": content(True)} for _ in range(random.randint(0, 2))]
    for _ in range(random.randint(1, 2)):
        roles = random.choice([["user"]] * 6 + [["user", "user"], ["user", "system", "user"], ["user", "system"], []])
        messages += [{"role": role, "content": content()} for role in roles]
        for _ in range(random.choice([0, 1, 1, 2])):
            calls = [call() for _ in range(random.choice([0, 0, 1, 2]))]
            said = {"role": "assistant", "content": None if calls and chance(0.8) else content(True)}
            messages.append({**said, **({"tool_calls": calls} if calls else {}), **({"reasoning": text(random)} if chance(0.08) else {})})
            for answered in random.sample(calls, len(calls)):
                result = random.choice(ARGUMENTS) if chance(0.5) else content()
                messages += [{"role": "tool", "tool_call_id": answered["id"], "content": result}] * chance(0.97)
    body = {"messages": messages}
    if messages and messages[-1]["role"] == "assistant" and chance(0.3):
        body.update(continue_final_message=True, add_generation_prompt=False)
    elif not messages or messages[-1]["role"] == "assistant" and chance(0.95):
        messages.append({"role": "user", "content": content()})
    if chance(0.4):
        described = {"name": "weather", "description": text(random), "parameters": SCHEMA, "strict": True}
        body["tools"] = [{"type": "function", "function": it} for it in random.sample([described, {"name": "f"}], random.randint(1, 2))]
    if chance(0.1):
        body["reasoning_effort"] = random.choice(["none", "high", "low"])
    if chance(0.1):
        body["response_format"] = random.choice([{"type": "json_object"}, {"type": "json_schema", "json_schema": {"name": "s", "schema": SCHEMA}}])
    return body


def as_anthropic(body, random):
    def blocks(message):
        content = message["content"] or []
        parts = [{"type": "text", "text": content}] if isinstance(content, str) else content
        parts = [{"type": "thinking", "thinking": it["thinking"], "signature": "s"} if "thinking" in it else it for it in parts]
        source = {"type": "base64", "media_type": "image/png"}
        parts = [{"type": "image", "source": {**source, "data": it["image_url"]["url"].split(",")[1]}} if "image_url" in it else it for it in parts]
        if message["role"] == "tool":
            result = message["content"] if isinstance(message["content"], str) else [it for it in parts if "thinking" not in it]
            return [{"type": "tool_result", "tool_use_id": message["tool_call_id"], "content": result}]
        return parts + [{"type": "tool_use", "id": it["id"], "name": it["function"]["name"], "input": SCHEMA} for it in message.get("tool_calls", [])]

    roles = {"tool": "user", "developer": "system"}
    converted = {"max_tokens": 1, "messages": [{"role": roles.get(it["role"], it["role"]), "content": blocks(it)} for it in body["messages"]]}
    if "tools" in body:
        converted["tools"] = [{"name": it["function"]["name"], "input_schema": SCHEMA} for it in body["tools"]]
    more = [{"thinking": {"type": "disabled"}}, {"output_config": {"effort": "high"}}, {"output_config": {"format": {"type": "json_schema", "schema": SCHEMA}}}]
    return {**converted, **random.choice([{}, {"system": text(random)}] * 5 + more)}


def as_responses(body, random):
    items = []
    for message in body["messages"]:
        role, content = message["role"], message["content"]
        if isinstance(content, list):
            content = [{"type": "output_text" if role == "assistant" else "input_text", "text": it["text"]} for it in content if "text" in it]
            content += [{"type": "input_image", "detail": "auto", "image_url": it["image_url"]["url"]} for it in message["content"] if "image_url" in it]
        if "reasoning" in message:
            items.append({"type": "reasoning", "id": "r", "summary": [], "content": [{"type": "reasoning_text", "text": message["reasoning"]}]})
        if role == "tool":
            items.append({"type": "function_call_output", "call_id": message["tool_call_id"], "output": content})
        elif content is not None:
            items.append({"role": role, "content": content})
        items += [{"type": "function_call", "call_id": it["id"], **it["function"]} for it in message.get("tool_calls", [])]
    converted = {"input": items, "tools": [{"type": "function", "parameters": None, **it["function"]} for it in body.get("tools", [])]}
    return {**converted, **random.choice([{}, {"instructions": text(random)}] * 5 + [{"reasoning": {"effort": "high"}}])}


def chats(random, count):
    """Pairs of a route and a body's text."""
    ways = [("chat/completions", lambda body, _: body)] * 2 + [("messages", as_anthropic), ("responses", as_responses)]
    return [(f"/v1/{api}/render", json.dumps(convert(chat(random), random))) for api, convert in random.choices(ways, k=count)]


def prompts(random, count):
    return [text(random, 12) for _ in range(count)]
