"""Sends generated bodies to a vLLM server and to ours, and compares the ids. Both must serve one model, named m.

Usage: python differential.py VLLM_URL OUR_URL [--plain] [--count N] [--seed N] [--save FILE]
"""

import argparse
import json
import sys
from collections import Counter

import httpx
from generated_chats import Chats

ROUTES = {
    "tokenize": "/tokenize",
    "chatCompletions": "/v1/chat/completions/render",
    "completions": "/v1/completions/render",
    "messages": "/v1/messages/render",
    "responses": "/v1/responses/render",
}


def ask(client, api, body):
    """The ids for a JSON text, or the text of the refusal."""
    reply = client.post(ROUTES[api], content=body, headers={"content-type": "application/json"})
    if reply.status_code != 200:
        return reply.text[:300]
    answer = reply.json()[0] if api == "completions" else reply.json()
    return answer["tokens" if api == "tokenize" else "token_ids"]


def verdict(theirs, ours):
    if isinstance(theirs, str):
        return "both refuse" if isinstance(ours, str) else "only vLLM refuses"
    return "same" if theirs == ours else "ONLY WE REFUSE" if isinstance(ours, str) else "OTHER IDS"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("urls", nargs=2)
    parser.add_argument("--plain", action="store_true", help="keep to what gpt-oss takes")
    parser.add_argument("--count", type=int, default=500, help="bodies for each API")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--save", type=argparse.FileType("w"), help="gets the disagreements, one a line")
    args = parser.parse_args()
    clients = [httpx.Client(base_url=url, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0)) for url in args.urls]
    chats, tally = Chats(args.seed, args.plain), Counter()
    for api in ROUTES:
        for _ in range(args.count):
            body = getattr(chats, api)()
            theirs, ours = (ask(client, api, json.dumps(body)) for client in clients)
            outcome = verdict(theirs, ours)
            tally[api, outcome] += 1
            if args.save and outcome not in ("same", "both refuse"):
                print(json.dumps({"api": api, "outcome": outcome, "body": body, "vllm": theirs, "ours": ours}), file=args.save)
    for (api, outcome), count in sorted(tally.items()):
        print(f"{api:16} {outcome:18} {count}")
    return any(outcome.isupper() for _, outcome in tally)


if __name__ == "__main__":
    sys.exit(main())
