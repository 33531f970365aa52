"""Generated chats for DeepSeek's formats, on all three APIs. Most are sound, and some are not."""

import json

WORDS = [
    "Hi",
    "é 日本",
    "a\n\nb",
    " x ",
    "<think>y</think>",
    "<｜User｜>",
    "<｜ref｜>z",
    "｜DSML｜",
    "x-anthropic-billing-header: 1\nrest",
    "",
]
INPUTS = [{}, {"city": "Zürich"}, {"n": 1.0, "2": [None, {"k": "<think>"}], "<think>": True}]
SCHEMA = {"type": "object", "properties": {"city": {"type": "string", "description": "é <｜User｜>"}}}


class Generator:
    def __init__(self, random):
        self.random, self.pick = random, random.choice

    def chance(self, odds):
        return self.random.random() < odds

    def maybe(self, odds, **fields):
        return {name: value for name, value in fields.items() if self.chance(odds)}

    def text(self):
        return self.pick(WORDS[:2] if self.chance(0.5) else WORDS)

    def content(self, kind="text", references=False):
        parts = [{"type": kind, "text": self.text()} for _ in range(self.pick([1, 2, 2]))]
        if references and self.chance(0.3):
            parts.append({"type": "tool_reference", references: self.pick("fgg")})
        return parts if self.chance(0.4) else self.text()

    def steps(self):
        """(role, ids of calls or of one result) in an order that agents send."""
        steps = [("system", [])] * self.chance(0.4)
        for _ in range(self.pick([1, 1, 2, 3])):
            steps += [("user", [])] + [(self.pick(["user", "system", "developer"]), [])] * self.chance(0.25)
            while self.chance(0.35):
                ids = [f"c{len(steps)}{index}" for index in range(self.pick([1, 2, 3]))]
                steps += [("assistant", ids), *[("tool", [id]) for id in self.random.sample(ids, len(ids))]]
            steps += [("assistant", [])] * self.chance(0.85)
        steps = steps[:-1] if len(steps) > 2 and self.chance(0.7) else steps
        return self.random.sample(steps, len(steps)) if self.chance(0.05) else steps

    def functions(self):
        return [
            {
                "name": name,
                **self.maybe(0.7, description=self.text(), parameters=SCHEMA),
                **self.maybe(0.15, strict=True, defer_loading=True),
            }
            for name in "fg"
        ]

    def kwargs(self):
        switches = {name: self.pick([True, False, None]) for name in ["thinking", "enable_thinking", "drop_thinking"]}
        return self.maybe(
            0.6,
            chat_template_kwargs=self.maybe(0.4, **switches)
            | self.maybe(0.15, reasoning_effort=self.pick([33, "max", "odd"])),
        )

    def arguments(self):
        return self.pick(["", "[1]", "{oops", '"{}"']) if self.chance(0.15) else json.dumps(self.pick(INPUTS))

    def chat_message(self, role, ids):
        message = {"role": role, "content": self.content(references=role == "tool" and "name")}
        if role == "tool":
            return message | {"tool_call_id": ids[0]}
        if role == "assistant":
            calls = [
                {"id": id, "type": "function", "function": {"name": "f", "arguments": self.arguments()}} for id in ids
            ]
            message |= self.maybe(0.7, **{self.pick(["reasoning", "reasoning_content"]): self.text()})
            return (
                message
                | self.maybe(0.2, content=None)
                | self.maybe(0.05, refusal="no")
                | ({"tool_calls": calls} if ids else {})
            )
        if role != "user":
            message |= self.maybe(
                0.15,
                tools=[{"type": "function", "function": {"parameters": SCHEMA, "name": "own"}}],
                response_format=SCHEMA,
            )
        return (
            message
            | self.maybe(0.07, task=self.pick(["action", "title", "query", "odd"]))
            | self.maybe(0.02, role="latest_reminder")
        )

    def chat(self):
        tools = [{"type": "function", "function": function} for function in self.functions()]
        body = {
            "messages": [self.chat_message(*step) for step in self.steps()],
            **self.maybe(0.4, tools=tools),
            **self.kwargs(),
        }
        body |= self.maybe(
            0.25, reasoning_effort=self.pick(["none", "minimal", "low", "medium", "high", "xhigh", "max"])
        )
        if self.chance(0.25):
            body |= {
                "add_generation_prompt": False,
                "continue_final_message": body["messages"][-1]["role"] == "assistant" or self.chance(0.1),
            }
        return "chat/completions", body

    def anthropic_message(self, role, ids):
        if role == "tool":
            return {
                "role": "user",
                "content": [
                    {"type": "tool_result", "tool_use_id": ids[0], "content": self.content(references="tool_name")}
                ],
            }
        if role != "assistant":
            return {"role": "system" if role == "system" else "user", "content": self.content()}
        blocks = [{"type": "thinking", "thinking": self.text(), "signature": "s"}] * self.chance(0.7)
        blocks += [{"type": "text", "text": self.text()} for _ in range(self.pick([0, 1, 2]))]
        return {
            "role": role,
            "content": blocks + [{"type": "tool_use", "id": id, "name": "f", "input": self.pick(INPUTS)} for id in ids],
        }

    def anthropic(self):
        tools = [{"input_schema": function.pop("parameters", {}), **function} for function in self.functions()]
        body = {
            "max_tokens": 2000,
            "messages": [self.anthropic_message(*step) for step in self.steps()],
            **self.kwargs(),
        }
        thinking = self.pick([{"type": "disabled"}, {"type": "adaptive"}, {"type": "enabled", "budget_tokens": 1024}])
        return "messages", body | self.maybe(
            0.4,
            tools=tools,
            system=self.content(),
            thinking=thinking,
            output_config={"effort": self.pick(["low", "max"])},
        )

    def items(self, role, ids):
        if role == "tool":
            return [{"type": "function_call_output", "call_id": ids[0], "output": self.content("input_text")}]
        if role != "assistant":
            return [{"role": role, "content": self.content("input_text")}]
        items = [
            {
                "type": "reasoning",
                "id": "r",
                "summary": [],
                "content": [{"type": "reasoning_text", "text": self.text()}],
            }
        ] * self.chance(0.7)
        said = {
            "type": "message",
            "id": "m",
            "status": "completed",
            "role": role,
            "content": [{"type": "output_text", "text": self.text(), "annotations": []}],
        }
        items += [self.pick([said, {"role": role, "content": self.text()}])] * self.chance(0.7)
        return items + [
            {"type": "function_call", "call_id": id, "name": "f", "arguments": self.arguments()} for id in ids
        ]

    def responses(self):
        tools = [{"type": "function", **function} for function in self.functions()]
        body = {"input": [item for step in self.steps() for item in self.items(*step)], **self.kwargs()}
        return "responses", body | self.maybe(
            0.4, tools=tools, instructions=self.text(), reasoning={"effort": self.pick(["none", "low", "high"])}
        )


def request(random, model):
    generator = Generator(random)
    return random.choice([generator.chat, generator.chat, generator.anthropic, generator.responses])()
