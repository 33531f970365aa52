"""The peer of render.mjs. Its first input line is the job, and each further line asks for that many timed renders."""

import json
import sys
import time

from transformers.utils.chat_template_utils import _compile_jinja_template

job = json.loads(sys.stdin.readline())
template = _compile_jinja_template(job["source"])
print(json.dumps(template.render(**job["variables"])), flush=True)

for line in sys.stdin:
    start = time.perf_counter()
    for _ in range(int(line)):
        template.render(**job["variables"])
    print((time.perf_counter() - start) * 1000 / int(line), flush=True)
