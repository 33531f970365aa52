"""Request bodies, in groups of (API, models, bodies by name). A string in «» goes into the JSON as it is written."""


def turn(role, content=None, **keys):
    return {"role": role, **({} if content is None else {"content": content}), **keys}


def chat(*messages, **fields):
    return {"messages": list(messages or [HI]), **fields}


def text(value, type="text", **keys):
    return {"type": type, "text": value, **keys}


def call(arguments, **keys):
    return {"type": "function", **keys, "function": {"name": "f", "arguments": arguments}, "id": "c"}


def calling(*arguments):
    return chat(turn("assistant", tool_calls=[call(each) for each in arguments]))


def tool(**fields):
    return {"type": "function", "function": {"name": "f", **fields}}


def prefill(content, role="assistant"):
    return chat(HI, turn(role, content), add_generation_prompt=False, continue_final_message=True)


HI = turn("user", "Hi")
BILLING = "x-anthropic-billing-header: v=1"
CACHED = {"cache_control": {"type": "ephemeral"}}
EXACT = "«{'b':1.0,'10':[1e2,-0,-0.0,1E-7,0.5,12345678901234567890,1e400],'2':{'__proto__':7},'b':2.50}»"

CONTENT = {
    "empty and missing content": chat(turn("user", ""), turn("user"), {"role": "assistant", "content": None}),
    "parts": chat(turn("user", [text("a"), text(""), "b", {"type": "thinking", "thinking": "t", "closed": True}])),
    "other keys of a part": chat(turn("user", [{**CACHED, **text("a"), "7": "«1.0»", "name": "n"}])),
    "refusals": chat(turn("assistant", [{"type": "refusal", "refusal": "no"}]), turn("assistant", "", refusal="never")),
    "tool results": chat(turn("tool", [text("a"), text(""), text("b")], tool_call_id="c", name="n"), turn("tool", "x")),
    "tool references": chat(turn("tool", [{"type": "tool_reference", "name": "f"}, text("a")], tool_call_id="c")),
    "keys by role": chat(turn("critic", "a", task="t", name="n", reasoning="r", tool_call_id="c", extra=1)),
    "reasoning": chat(turn("assistant", "a", name="n", reasoning="", tool_calls=[call("{}")])),
    "billing header": chat(turn("system", BILLING + "\nRule"), turn("system", [text(BILLING)]), turn("user", BILLING)),
    "first developer": chat(turn("developer", "Rule", name="n"), HI),
    "late developer": chat(
        HI, turn("system", [text("a"), text(""), text("b")]), turn("developer", "c"), turn("system", "")
    ),
    "late system": chat(HI, turn("system", "Rule")),
    "developer tools": chat(turn("developer", "a", tools=[{"q": 1, **tool(z=1, parameters=EXACT, description="d")}])),
}

TOOLS = {
    "no tools": chat(tools=[]),
    "bare tool": chat(tools=[{"function": {"name": "f", "other": 1}, "other": 2}]),
    "tool flags": chat(
        tools=[{**tool(strict=False, description="d"), "defer_loading": True}, tool(defer_loading=False)]
    ),
    "exact parameters": chat(tools=[tool(parameters={"minimum": 1}), tool(parameters=EXACT)]),
    "a member sent twice": "«{'tools':[{'function':{'name':'a','parameters':{'n':1.0}}}],'messages':[{'role':'user',"
    "'content':'\\\\'}],'tool\\u0073' : [{'function':{'name':'b','parameters':{'n':2.0}}}]}»",
    "no calls": chat(turn("assistant", "a", tool_calls=[])),
    "other keys of a call": chat(
        turn(
            "assistant",
            tool_calls=[{**call("{}", index=0), "function": {"z": "«1.0»", "name": "f", "arguments": "{}"}}],
        )
    ),
    "exact arguments": calling(EXACT[1:-1].replace("'", '"'), ' {"a":NaN,"b":-Infinity,"c":Infinity}\n'),
    "arguments that look like tags": calling('{"\\u0000n1":"\\u0000s","b":"\\u0000n2","\\u0031":1,"0":"1.0","1":2}'),
    "arguments that are no object": calling(
        "", "[1]", "null", '"a"', "{", '{"a":01}', "{1.0:2}", '{"a":1.}', '{"a":-NaN}', '{"a":1,}', "\ufeff{}"
    ),
    "too many digits": calling('{"a":' + "1" * 4301 + "}"),
}

VARIABLES = {
    "no variables": chat(),
    "kwargs": chat(
        chat_template_kwargs={"x": EXACT, "eos_token": "E", "add_generation_prompt": False, "truncation": True}
    ),
    "unset kwargs": chat(chat_template_kwargs={"x": None, "enable_thinking": "auto"}),
    "tools in kwargs": chat(tools=[tool()], chat_template_kwargs={"tools": [{"a": 1}]}),
    "documents": chat(documents=[{"b": "1", "1": "2"}], chat_template_kwargs={"documents": [{"c": 1}]}),
    "documents in kwargs": chat(chat_template_kwargs={"documents": [EXACT]}),
    "documents that are no list": chat(chat_template_kwargs={"documents": "a"}),
    "effort": chat(reasoning_effort="high", chat_template_kwargs={"reasoning_effort": "low"}),
    "no effort": chat(reasoning_effort="none"),
    "effort and enable_thinking": chat(reasoning_effort="none", chat_template_kwargs={"enable_thinking": True}),
    "effort and null enable_thinking": chat(reasoning_effort="low", chat_template_kwargs={"enable_thinking": None}),
    "reserved kwarg": chat(chat_template_kwargs={"tokenize": False}),
    "messages in kwargs": chat(chat_template_kwargs={"messages": []}),
    "flags": chat(add_generation_prompt=False, add_special_tokens=True),
}

PREFILLS = {
    "prefill": prefill(" an answer \x1f\x85 "),
    "empty prefill": prefill(""),
    "prefill in parts": prefill([text("one"), text("two ")]),
    "prefill without content": prefill(None),
}

CHOICES = {
    "without tools": chat(),
    "with tools": chat(tools=[tool()]),
    "by name": chat(chat_template="rag"),
    "empty template": chat(chat_template=""),
    "both templates": chat(chat_template="{{ 1 }}", chat_template_kwargs={"chat_template": "{{ 2 }}"}),
    "broken template": chat(chat_template="{% if %}"),
}

COMPLETIONS = {
    "reasoning_content": chat(
        turn("assistant", "a", reasoning_content="r"), turn("assistant", reasoning="a", reasoning_content="b")
    ),
    "tool_choice none": chat(tools=[tool()], tool_choice="none"),
    "named tool_choice": chat(tools=[tool()], tool_choice={"type": "function", "function": {"name": "f"}}),
    "response_format": chat(response_format={"type": "json_object"}, echo=True),
    "null text": chat(turn("user", [text(None), text("a")])),
    "coerced values": chat(
        tools=[tool(strict="Yes"), tool(strict=0, defer_loading=1)], max_tokens=" 1_0.0", add_generation_prompt="off"
    ),
    "a fraction for an integer": chat(max_tokens="1.5"),
    "a word for a boolean": chat(add_generation_prompt="maybe"),
    "forwarded ids": chat(kv_transfer_params={"prompt_token_ids": [1]}),
    "continuing the user": prefill("more", "user"),
}


def anthropic(*messages, **fields):
    return chat(*messages, model="m", max_tokens=2000, **fields)


def result(content):
    return {"type": "tool_result", "tool_use_id": "c", "content": content}


def change(type, **tool):
    return {"type": type, "tool": {"type": "tool_definition" if "definition" in tool else "tool_reference", **tool}}


def declared(name, **fields):
    return {"name": name, "input_schema": {"type": "object"}, **fields}


THOUGHT = {"type": "thinking", "thinking": "hm", "signature": "s"}
USE = {"type": "tool_use", "id": "c", "name": "f", "input": EXACT}
FOUND = {"type": "search_result", "source": "s", "title": "it's", "content": [text("b")], "score": "«1.0»"}
LATE_SYSTEM = {
    "late system": anthropic(HI, turn("system", [text("b"), text("c")]), turn("system", BILLING), HI, system="a")
}
THINKING_OFF = {"thinking off": anthropic(thinking={"type": "disabled"}, output_config={"effort": "max"})}

ANTHROPIC = {
    "system blocks": anthropic(system=[text(BILLING), text("a", **CACHED), text(""), text("b")]),
    "system with a billing header": anthropic(system=BILLING + "\nRule"),
    "blocks": anthropic(
        turn("user", [text("a", **CACHED), text(""), text("b")]), turn("assistant", []), turn("user", [])
    ),
    "a tool's round trip": anthropic(
        turn("assistant", [THOUGHT, {"type": "redacted_thinking", "data": "x"}, THOUGHT, text("a"), USE]),
        turn("user", [text("b"), result("r"), result([text("1"), text(""), text("2")]), result(None)]),
    ),
    "tool references": anthropic(turn("user", [result([text("a"), {"type": "tool_reference", "tool_name": "f"}])])),
    "results that are dropped": anthropic(turn("user", [result([FOUND, text("a"), {"type": "document"}, {}])])),
    "a list of results in the wrong turn": anthropic(turn("assistant", [result([FOUND]), result([])])),
    "blocks in the wrong turn": anthropic(turn("user", [THOUGHT, USE, text("a")]), turn("assistant", [result("r")])),
    "no tools": anthropic(tools=[]),
    "tools": anthropic(
        tools=[
            {"name": "f", "input_schema": EXACT, **CACHED},
            declared("g", type="custom", description="d", strict=True, defer_loading=True),
        ],
        tool_choice={"type": "none"},
    ),
    "tool changes": anthropic(
        HI,
        turn(
            "system",
            [
                change("tool_removal", name="a"),
                change("tool_addition", name="b"),
                change("tool_addition", definition=declared("c")),
            ],
        ),
        tools=[declared("a"), declared("b", defer_loading=True)],
    ),
    "change to an unknown tool": anthropic(HI, turn("system", [change("tool_removal", name="a")])),
    "thinking on": anthropic(thinking={"type": "enabled", "budget_tokens": 1024}, chat_template_kwargs={"x": "«1.0»"}),
    "effort": anthropic(thinking={"type": "adaptive"}, output_config={"effort": "high"}),
    "nothing left": anthropic(turn("user", [])),
    **LATE_SYSTEM,
    **THINKING_OFF,
}


def items(*input, **fields):
    return {"input": list(input or [HI]), **fields}


def said(*texts, **keys):
    return {"type": "message", **turn("assistant", [text(each, "output_text") for each in texts]), **keys}


def reasoning(content=(), summary=()):
    parts = {
        "content": [text(t, "reasoning_text") for t in content],
        "summary": [text(t, "summary_text") for t in summary],
    }
    return {"type": "reasoning", **parts}


FUNCTION_CALL = {"type": "function_call", "call_id": "c", "name": "f", "arguments": '{"n":1.0}'}
GRAMMAR = {"type": "grammar", "syntax": "regex", "definition": "a+"}

RESPONSES = {
    "text": {"input": "Hi", "instructions": "Rule", "tools": []},
    "messages": items(
        turn("developer", "Rule"),
        {"type": "message", **turn("user", [text("a", "input_text", q=1), text("b", "input_text")], name="n")},
    ),
    "billing header": items(turn("system", [text(BILLING, "input_text")]), instructions=BILLING + "\nRule"),
    "assistant turns": items(HI, said("a", "b"), turn("assistant", "c"), said(), HI),
    "reasoning": items(reasoning(["a", "b"], ["s"]), said("c"), reasoning([], ["s"]), reasoning()),
    "calls": items(
        HI,
        reasoning(["r"]),
        FUNCTION_CALL,
        said("late"),
        {**FUNCTION_CALL, "namespace": "n", "arguments": "{"},
        {"type": "function_call_output", "call_id": "c", "output": "ok"},
        {"type": "function_call_output", "call_id": "c", "output": [text("a", "input_text"), text("b", "input_text")]},
        {"type": "custom_tool_call", "call_id": "d", "name": "g", "input": "é"},
        {"type": "custom_tool_call_output", "call_id": "d", "output": "done"},
    ),
    "tools": items(
        tools=[
            {"type": "function", "name": "f", "parameters": EXACT, "strict": True, "defer_loading": False},
            {"type": "custom", "name": "g", "description": "d", "format": GRAMMAR},
            {
                "type": "namespace",
                "name": "n",
                "description": "d",
                "tools": [{"type": "function", "name": "f"}, {"type": "custom", "name": "g"}],
            },
        ],
        tool_choice="none",
    ),
    "effort": items(reasoning={"effort": "minimal"}),
    "unset kwargs": items(
        tools=[{"type": "function", "name": "f"}],
        chat_template_kwargs={"x": None, "enable_thinking": "auto", "tools": None},
    ),
    "unfinished": items(HI, said("The answer ", status="incomplete")),
    "nothing": {"input": []},
}


def function(name, **fields):
    return {"type": "function", "name": name, **fields}


def namespace(*tools):
    return {"type": "namespace", "name": "n", "description": "d", "tools": list(tools)}


def search(*found, arguments=EXACT):
    return [{"type": "tool_search_call", "id": "s", "arguments": arguments}, {"type": "tool_search_output", "tools": list(found)}]


SEARCH = {"type": "tool_search", "execution": "client"}
ADDED = [namespace(function("c"), function("a", description="new")), function("f", description="new"), function("g")]
TOLD = [text("a", "input_text"), {"type": "encrypted_content", "encrypted_content": "b"}]

AGENTS = {
    "built-in tools": items(tools=[{"type": "web_search"}, {"type": "tool_search"}], conversation="c"),
    "additional tools": items(
        said("a", status="incomplete"),
        {"type": "additional_tools", "role": "developer", "tools": ADDED},
        tools=[namespace(function("a"), function("b")), function("f")],
    ),
    "an agent's message": items({"type": "agent_message", "content": TOLD}),
    "a search for new tools": items(
        HI,
        *search({"z": 1, "async": True, **function("é", strict=True, description="d", parameters=EXACT)}, namespace({"type": "custom", "name": "g"})),
        tools=[SEARCH],
    ),
    "a search for deferred tools": items(
        HI,
        *search(function("f"), arguments="{}"),
        tools=[{**SEARCH, "description": "d", "parameters": {"a": 1}}, function("f", defer_loading=True)],
    ),
}

GROUPS = [
    ("tokenize", ["strings", "parts"], CONTENT),
    (
        "tokenize",
        ["parts, no developer", "forced parts", "forced strings", "namespace alias"],
        {"late developer": CONTENT["late developer"]},
    ),
    ("tokenize", ["strings"], TOOLS),
    ("tokenize", ["strings", "defaults"], VARIABLES),
    ("tokenize", ["token objects", "token map", "unread token map"], {"special tokens": chat()}),
    ("tokenize", ["turns", "trims", "rewrites", "parts", "no content"], PREFILLS),
    ("tokenize", ["named", "no default", "no template", "option", "files"], CHOICES),
    ("tokenize", ["strings"], {"template in kwargs": chat(chat_template_kwargs={"chat_template": "{{ 2 }}"})}),
    (
        "chatCompletions",
        ["strings"],
        {**COMPLETIONS, **{name: VARIABLES[name] for name in ["documents", "effort", "flags"]}},
    ),
    ("messages", ["strings", "parts"], ANTHROPIC),
    (
        "messages",
        ["system first", "needs bos", "needs the date", "checks for the date", "generation block"],
        LATE_SYSTEM,
    ),
    ("messages", ["refuses none", "ignores none"], THINKING_OFF),
    ("responses", ["strings", "parts"], RESPONSES),
    ("responses", ["strings"], AGENTS),
    ("responses", ["parts", "references"], {name: body for name, body in AGENTS.items() if "search" in name}),
    ("responses", ["defaults"], {"unset kwargs": RESPONSES["unset kwargs"]}),
]
