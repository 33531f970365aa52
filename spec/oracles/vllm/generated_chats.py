"""Random bodies for every chat API, in the shapes that agents send."""

import json
import random

WORDS = ["a", "Hello", " world", "\n", "\r\n", " ", "é日本🙂", "null", '"q"', "\\", "<|end|>", "<|start|>", "12345", "\x7f\x01"]
NAMES = ["f", "get_weather", "a.b", "g h ", "é"]
IDS = ["c1", "c2", "c3"]
VALUES = [None, True, 0, -5, 1.0, 2.5, 1e-7, 1e-5, 1e15, 1e16, 1.5e30, -0.0, 2**63, 2**70, "x", "a\nb", [1, "é"], {"2": 1, "1": {}}]
PICTURE = "data:image/png;base64,AAAA"


class Chats(random.Random):
    """`plain` keeps to what gpt-oss takes, most of the time."""

    def __init__(self, seed, plain):
        super().__init__(seed)
        self.plain = plain

    def some(self, make, most=3, least=0):
        return [make() for _ in range(self.randint(least, most))]

    def maybe(self, chance=0.3, **fields):
        return {key: make() for key, make in fields.items() if self.random() < chance}

    def one(self, *values):
        return lambda: self.choice(values)

    def rare(self):
        return not self.plain or self.random() < 0.03

    def text(self):
        return "".join(self.some(self.one(*WORDS), 4))

    def name(self):
        return self.choice(NAMES)

    def flag(self):
        return self.choice([True, False, True, False, "true", "No", 1, 0.0])

    def schema(self, depth=3):
        inner = lambda: self.schema(depth - 1) if self.random() < 0.95 else self.choice(VALUES)
        types = ["string", "integer", "number", "boolean", "null", "array", "object", "object", ["integer", "null"], []]
        number = self.random() * 10.0 ** self.randint(-30, 30)
        schema = {
            **self.maybe(0.9, type=self.one(*types)),
            **self.maybe(description=self.one("d", "e", self.text()), default=self.one(*VALUES, number, number, int(number)), nullable=self.one(True, 1)),
            **self.maybe(0.15, title=self.text, enum=lambda: self.some(self.one(*VALUES, "y", "z"))),
            **self.maybe(0.1, examples=lambda: self.some(self.one(*VALUES, "y")), required=lambda: self.some(self.name)),
        }
        if depth:
            schema |= self.maybe(0.7, items=inner, properties=lambda: {self.choice([*NAMES, "7"]): inner() for _ in range(3)})
            schema |= self.maybe(0.15, oneOf=lambda: self.some(inner) if self.random() < 0.9 else 1, anyOf=lambda: self.some(inner))
        return schema

    def parameters(self):
        return {**self.schema(), **self.maybe(0.8, type=self.one("object"))}

    def function(self):
        return {"name": self.name(), **self.maybe(0.7, description=self.text, parameters=self.parameters), **self.maybe(strict=self.flag)}

    def arguments(self):
        return {self.name(): self.choice(VALUES) for _ in range(self.randrange(3))}

    def content(self, type="text", *others):
        part = lambda: self.choice([{"type": type, "text": self.text()}] * 4 + list(others))
        return self.some(part) if self.random() < 0.4 else self.text()

    def chat_message(self):
        role = self.choice(["system", "developer", "user", "user", "assistant", "assistant", "tool"])
        others = {
            "user": [{"type": "image_url", "image_url": {"url": PICTURE}} if self.plain else {"type": "text", "text": None}],
            "assistant": [{"type": "refusal", "refusal": "no"}, {"type": "thinking", "thinking": "hm"}],
        }
        message = {"role": role, "content": self.content("text", *others.get(role, [])), **self.maybe(0.1, name=self.name)}
        call = lambda: {
            "id": self.choice(IDS),
            "type": "function",
            "function": {"name": self.name(), "arguments": self.choice([json.dumps(self.arguments()), self.text()])},
        }
        if role == "assistant":
            message |= self.maybe(0.4, reasoning=self.text, tool_calls=lambda: self.some(call))
            message |= self.maybe(0.1, content=self.one(None), refusal=self.text)
        return message | ({"tool_call_id": self.choice(IDS)} if role == "tool" else {})

    def tokenize(self):
        tools = lambda: self.some(lambda: {"type": "function", "function": self.function()})
        efforts = self.one(*["low", "medium", "high"] * 3, "none", "max")
        options = self.maybe(0.2, reasoning_effort=efforts, add_generation_prompt=self.flag, add_special_tokens=self.flag)
        return {"messages": self.some(self.chat_message, 6, 1), **self.maybe(0.6, tools=tools), **options}

    def truncation(self):
        limits = self.one(-1, 1, 2, 5, "40", 100, 10**6)
        return self.maybe(truncate_prompt_tokens=limits, truncation_side=self.one("left", "right"), max_tokens=self.one(5, " 1_0 ", 7.0))

    def chatCompletions(self):
        return {**self.tokenize(), **self.truncation(), **self.maybe(0.1, kv_transfer_params=self.one({"prompt_token_ids": [1]}))}

    def completions(self):
        prompt = self.choice(["a" + self.text() * self.choice([1, 9, 900]), self.some(self.one(1, 2, 3), 9, 1)])
        return {"prompt": prompt, **self.truncation(), **self.maybe(add_special_tokens=self.flag)}

    def block(self, role):
        text = {"type": "text", "text": self.text()}
        found = {"type": "search_result", "source": "s", "title": "it's", "content": [text], "score": 1.0}
        document = {"type": "document", "source": {"type": "text", "data": "d"}}
        image = {"type": "image", "source": {"type": "base64", "data": "AAAA"}}
        inside = self.content("text", found, document, {"type": "tool_reference", "tool_name": "f"}, image if self.plain else text)
        result = {"type": "tool_result", "tool_use_id": self.choice(IDS), "content": inside}
        use = {"type": "tool_use", "id": self.choice(IDS), "name": self.name(), "input": self.arguments()}
        thought = {"type": "thinking", "thinking": self.text()}
        return self.choice({"user": [text, result], "assistant": [text, text, use, use, thought, result], "system": [text]}[role])

    def messages(self):
        def turn():
            role = self.choice(["user", "user", "assistant", "assistant", "system"])
            return {"role": role, "content": self.some(lambda: self.block(role)) if self.random() < 0.7 else self.text()}

        tool = lambda: {"name": self.name(), "input_schema": self.parameters(), **self.maybe(description=self.text, strict=self.flag)}
        return {
            "model": "m",
            "max_tokens": self.choice([9, "9"]),
            "messages": [{"role": "user", "content": "Hi"}, *self.some(turn, 5)],
            **self.maybe(0.5, system=self.content, tools=lambda: self.some(tool)),
            **self.maybe(0.2, thinking=self.one({"type": "disabled"}), output_config=self.one({"effort": "high"}, {"effort": "max"})),
        }

    def callable(self):
        if self.rare() and self.random() < 0.3:
            grammar = {"type": "grammar", "syntax": "regex", "definition": "a+"}
            return {"type": "custom", "name": self.name(), **self.maybe(description=self.text, format=self.one(grammar))}
        extras = self.maybe(0.1, extra=self.one(*VALUES), output_schema=self.arguments, defer_loading=self.flag)
        return {"type": "function", **extras, **self.function(), **self.maybe(0.1, **{"async": self.one(True)})}

    def responses_tool(self):
        namespace = {"type": "namespace", "name": self.choice(["n", "m"]), "description": "d", "tools": self.some(self.callable, 3, 1)}
        others = [namespace, namespace, {"type": "web_search"}, {"type": "local_shell"}] if self.rare() else []
        return self.choice([self.callable(), self.callable(), self.callable(), {"type": "web_search_preview"}, *others])

    def item(self):
        call_id, role = self.choice(IDS), self.choice(["user", "user", "system", "developer"])
        texts = lambda type: self.some(lambda: {"type": type, "text": self.text()}, 2)
        call = {"type": "function_call", "call_id": call_id, "name": self.name(), "arguments": json.dumps(self.arguments())}
        output = {"type": "function_call_output", "call_id": call_id, "output": self.content("input_text") if self.rare() else self.text()}
        choices = [
            [{"role": role, "content": self.content("input_text"), **self.maybe(type=self.one("message"))}],
            [{"role": "assistant", "content": self.content("output_text"), **self.maybe(type=self.one("message"))}],
            [{"type": "reasoning", "summary": texts("summary_text"), **self.maybe(0.8, content=lambda: texts("reasoning_text"))}],
            [call | self.maybe(namespace=self.one("n")), output],
            [{"type": "agent_message", "content": [*texts("input_text"), {"type": "encrypted_content", "encrypted_content": self.text()}]}],
            [{"type": "additional_tools", "role": "developer", "tools": self.some(self.responses_tool)}],
        ]
        if self.rare():
            call_id = f"s{self.randrange(10**6)}"
            search = {"type": "tool_search_call", "call_id": call_id, "arguments": self.choice([self.arguments(), self.text()])}
            found = {"type": "tool_search_output", "tools": self.some(self.responses_tool), **self.maybe(0.7, call_id=self.one(call_id))}
            choices += [[search, found]] * 2 + [[output], [{"type": "custom_tool_call", "call_id": call_id, "name": "g", "input": self.text()}]]
        return self.choice(choices)

    def earlier_message(self):
        if self.random() < 0.5:
            return {key: value for key, value in self.chat_message().items() if value is not None}
        author = self.choice([{"role": "assistant"}, {"role": "user", "name": "u"}, {"role": "system"}, {"role": "tool", "name": "functions.f"}])
        header = self.maybe(0.6, recipient=self.one("functions.f", "all"), content_type=self.one("json", "<|constrain|>json"))
        return {"author": author, "content": [{"text": self.text()}], **self.maybe(0.8, channel=self.one("final", "analysis", "commentary")), **header}

    def responses(self):
        search = {"type": "tool_search", "execution": self.choice(["client", "client", "server"])}
        search |= self.maybe(description=self.text, parameters=self.arguments)
        tools = lambda: self.some(self.responses_tool) + ([search] if self.rare() and self.random() < 0.5 else [])
        items = [item for items in self.some(self.item, 5) for item in items]
        items.insert(self.choice([0, len(items)]), {"role": "user", "content": "Hi"})
        return {
            "input": items if self.random() < 0.9 else self.text(),
            **self.maybe(0.5, instructions=self.text, tools=tools),
            **self.maybe(0.15, truncation=self.one("auto", None), reasoning=self.one({"effort": "low"}, {"effort": "minimal"})),
            **self.maybe(0.1, conversation=self.one("c"), previous_input_messages=lambda: self.some(self.earlier_message)),
        }
