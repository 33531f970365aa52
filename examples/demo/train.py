"""Trains the demo's tokenizer.json: `pip install tokenizers`, then `python examples/demo/train.py`.

The text is the benchmark's English warm-up (State of the Union addresses and Moby Dick, both in the public domain),
with the demo's chat template and a greeting repeated so that the words of a chat get tokens too.
"""

import subprocess
from pathlib import Path

from tokenizers import Regex, Tokenizer, decoders, models, pre_tokenizers, processors, trainers

HERE = Path(__file__).parent
LLAMA_3_PATTERN = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
PRINT_CORPUS = "import('../../bench/corpus.mjs').then((m) => m.corpus('english', 'warmup')).then(console.log)"
GREETING = "system\nYou are a helpful assistant.\nuser\nHello, world!\nassistant\nHello! How can I help?\n"

prose = subprocess.check_output(["node", "-e", PRINT_CORPUS], cwd=HERE, encoding="utf-8")
chat = (HERE / "chat_template.jinja").read_text(encoding="utf-8") + GREETING * 5

tokenizer = Tokenizer(models.BPE())
tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
    [
        pre_tokenizers.Split(Regex(LLAMA_3_PATTERN), behavior="isolated"),
        pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
    ]
)
tokenizer.post_processor = processors.ByteLevel(trim_offsets=False)
tokenizer.decoder = decoders.ByteLevel()
trainer = trainers.BpeTrainer(
    vocab_size=1000,
    special_tokens=["<|endoftext|>", "<|im_start|>", "<|im_end|>"],
    initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
    show_progress=False,
)
tokenizer.train_from_iterator([prose] + [chat] * 50, trainer)
tokenizer.save(str(HERE / "tokenizer.json"), pretty=False)
