"""Random programs that exercise scopes, loops and macros, and random token sequences for the lexer and parser."""

import re

# `$body` is a block, `$name` a variable, and `$value`, `$items` and `$args` come from the lists below.
CHOICES = {
    "name": ["a", "b", "c", "dicts"],
    "value": [
        "1", "'x'", "none", "[1, 2]", "$name", "$name", "$name ~ $name", "$name is defined", "ns.n", "ns.n + 1", "ns.n < 2",
        "$name == 1", "loop is defined and loop.$field", "loop is defined and loop.cycle(1, 2)", "g|first", "g|list",
        "loop is defined and loop.changed($name)", "m($args) if m is defined else 0", "j()", "varargs", "kwargs",
        "caller($args) if caller is defined", "$name|nothing if false",
    ],
    "field": "index index0 first last length revindex revindex0 previtem nextitem depth depth0".split(),
    "items": ["[1, 2, 3]", "[]", "'ab'", "range(2)", "g", "rows[0]", "missing", "[1, 0, 1]|select", "1, 2"],
    "args": ["", "", "$name", "1, 2", "b=$name", "1, z=2", "*[1]", "**{'a': 5}"],
    "signature": ["", "a", "a, b=$value", "a=b, b=2", "c=c"],
    "jump": ["break", "continue"],
}
SIMPLE = [
    "{{ $value }}", "{{ $name }},", "{{ $name }};", "{% set $name = $value %}", "{% set $name = $value %}",
    "{% set ns.n = ns.n + 1 %}", "{% set $name, $name = $value, $value %}", "\n  text ", "{# note #}",
]
NESTED = [
    "{% if $value %}$body{% endif %}",
    "{% if $value %}$body{% elif $value %}$body{% else %}$body{% endif %}",
    "{% for $name in $items %}$body{% endfor %}",
    "{% for $name in $items if $value %}$body{{ loop.$field }}{% else %}$body{% endfor %}",
    "{% for $name in $items %}$body{% if $value %}{% $jump %}{% endif %}$body{% else %}$body{% endfor %}",
    "{% for $name in $items %}{% set $name %}$body{% $jump %}{% endset %}{% endfor %}",
    "{% for a, (b, c) in [[1, 'xy'], [2, 'zw']] if $value %}$body{{ loop.$field }}{% endfor %}",
    "{% for x in [[[]], []] recursive %}$body{{ loop(x) }}{{ loop.$field }}$body{% else %}$body{% endfor %}",
    "{% macro m($signature) %}$body{% endmacro %}$body{{ m($args) }}",
    "{% macro w(a=0) %}$body{{ caller($args) }}{% endmacro %}{% call($signature) w() %}$body{% endcall %}",
    "{% set $name %}$body{% endset %}",
    "{% set $name | upper | trim %}$body{% endset %}",
    "{% filter replace('x', $name) | upper %}$body{% endfilter %}",
    "{% with $name = $value, $name = $value %}$body{% endwith %}",
    "{% generation %}$body{% endgeneration %}",
]
PRELUDE = "{% set ns = namespace(n=0) %}{% set g = [1, 2, 3, 4]|select %}{% set j = joiner() %}"


class Statements:
    def __init__(self, rng):
        self.rng = rng

    def fill(self, pattern, depth):
        def part(match):
            return self.block(depth - 1) if match[1] == "body" else self.fill(self.rng.choice(CHOICES[match[1]]), depth)

        return re.sub(r"\$([a-z]+)", part, pattern)

    def block(self, depth):
        tables = (NESTED if depth > 0 and self.rng.random() < 0.5 else SIMPLE for _ in range(self.rng.randint(1, 3)))
        return "".join(self.fill(self.rng.choice(table), depth) for table in tables)

    def template(self):
        return PRELUDE + self.block(self.rng.randint(1, 3))


SPACING = ["", " ", "\n", "\r\n", "\r", "\t", " \n ", "\n\n", "x", "\xa0", "\x1c", "\ufeff", "\x0b", "}", "%}", "-"]
OPERANDS = [
    "a", "lists.1.0", "lists[1]", "1", "2", "0", "0b11", "1_0", "2.5", "1e2", "'s'", '"%}\n"', "'}}'", r"'\\\''", "'\\é\\\n'",
    "none", "True", "{'a': {'b': 1}}", "[1,]", "()",
]
OPERATORS = "+ - * // % ~ == < > , and or if else in".split() + ["not in", "is eq", "is not in", "|string ~", "is odd or"]
STRAYS = "( ) [ ] { } : . | = , not is - 01 ; ' ! ?".split()


def tag_soup(rng):
    def space():
        return "".join(rng.choices(SPACING, k=rng.randrange(3)))

    def tag(inner, opening="{%", closing="%}"):
        before, after = rng.choices(["", "-", "+"], [6, 3, 1], k=2)
        return f"{space()}{opening}{before} {inner} {after}{closing}{space()}"

    def expression():
        words = [rng.choice(OPERANDS)]
        for _ in range(rng.randrange(4)):
            words += [rng.choice(OPERATORS), rng.choice(["", "", "", "-", "not "]) + rng.choice(OPERANDS)]
        if rng.random() < 0.2:
            words.insert(rng.randrange(len(words) + 1), rng.choice(STRAYS))
        return " ".join(words)

    pieces = [
        lambda: tag(expression(), "{{", "}}"),
        lambda: tag(f"set a = {expression()}") + "{{ a }}",
        lambda: tag("note {{", "{#", "#}"),
        lambda: tag("if true") + tag("endif"),
        lambda: tag("raw") + "{{ a }}" + tag("endraw"),
        lambda: tag("generation") + tag("endgeneration"),
    ]
    return "".join(rng.choice(pieces)() for _ in range(rng.randint(1, 2)))
