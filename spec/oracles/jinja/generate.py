"""Prints seeded cases with Jinja2's answers, one JSON object a line, for compare.mjs."""

import argparse
import json
import random
from pathlib import Path

import oracle
from conversations import conversation
from expressions import VARIABLES, Expressions
from statements import Statements, tag_soup

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("kind", choices=["expressions", "statements", "syntax", "conversations"])
parser.add_argument("folder", nargs="?", type=Path, help="searched for *.jinja files, to render conversations with")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--count", type=int, default=1000, help="cases, or conversations for each template")
args = parser.parse_args()
rng = random.Random(args.seed)

if args.kind == "conversations":
    if not args.folder:
        parser.error("conversations need a folder of templates")
    for path in sorted(args.folder.rglob("*.jinja")):
        source = path.read_bytes().decode()
        for _ in range(args.count):
            print(json.dumps({"name": path.name, **oracle.case(source, conversation(rng))}))
else:
    make = {
        "expressions": Expressions(rng).template,
        "statements": Statements(rng).template,
        "syntax": lambda: tag_soup(rng),
    }[args.kind]
    for _ in range(args.count):
        print(json.dumps(oracle.case(make(), VARIABLES)))
