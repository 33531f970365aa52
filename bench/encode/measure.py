"""One figure for a peer from PyPI. Usage: python measure.py ENGINE TOKENIZER_JSON, with [warm-up, unseen] on stdin."""

import hashlib
import json
import os
import sys
import time

# One core, whatever threads the engine starts.
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def fastokens(path):
    from fastokens import Tokenizer

    tokenizer = Tokenizer.from_file(path)
    return lambda text: tokenizer.encode(text, add_special_tokens=False).ids


def gigatoken(path):
    from gigatoken import Tokenizer

    return Tokenizer(path).encode


def tiktoken(path):
    from tiktoken import Encoding

    with open(path, encoding="utf-8") as file:
        definition = json.load(file)
    printable = [byte for byte in range(256) if 32 < byte < 127 or (byte > 160 and byte != 173)]
    others = [byte for byte in range(256) if byte not in printable]
    byte_of = {chr(byte): byte for byte in printable} | {chr(256 + at): byte for at, byte in enumerate(others)}
    ranks = {bytes(map(byte_of.get, piece)): id for piece, id in definition["model"]["vocab"].items()}
    pattern = definition["pre_tokenizer"]["pretokenizers"][0]["pattern"]["Regex"]
    return Encoding("bench", pat_str=pattern, mergeable_ranks=ranks, special_tokens={}).encode_ordinary


def timed(texts):
    start = time.perf_counter()
    results = [encode(text) for text in texts]
    return time.perf_counter() - start, results


encode = {"fastokens": fastokens, "gigatoken": gigatoken, "tiktoken": tiktoken}[sys.argv[1]](sys.argv[2])
warmup, unseen = json.load(sys.stdin.buffer)
timed(warmup)
seconds, results = timed(unseen)
digest = hashlib.sha256(";".join(",".join(map(str, ids)) for ids in results).encode()).hexdigest()
print(json.dumps({"seconds": seconds, "repeatedSeconds": timed(unseen)[0], "digest": digest}))
