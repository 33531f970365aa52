// Qwen3's chat template on 200 messages, here, in @huggingface/jinja and in Jinja2, in alternating rounds.
import { strictEqual } from 'node:assert';
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Template } from '@huggingface/jinja';
import jinja from '../dist/lib/jinja/index.js';
import { documents, folderOf } from './inputs.mjs';
import { median, PYTHON, pathOf, printTable, pythonHas } from './support.mjs';

const ROUNDS = 31;
const RENDERS_PER_ROUND = { ours: 200, peer: 20, jinja2: 20 };
const BUDGET = { steps: 200_000, output: 1_000_000 };

const source = JSON.parse(readFileSync(`${folderOf('qwen3')}/tokenizer_config.json`, 'utf8')).chat_template;
const messages = (await documents('english', 'test', 220))
  .slice(0, 200)
  .map((content, index) => ({ role: index % 2 === 0 ? 'user' : 'assistant', content }));
const variables = { messages, tools: null, add_generation_prompt: true };
const template = jinja.compileTemplate(source);

const peer = new Template(source);
strictEqual(peer.render(variables), template.render(variables, BUDGET));

function time(render, renders) {
  const start = performance.now();
  // Converting the result makes V8 join the pieces, which Jinja2's time includes too.
  for (let count = 0; count < renders; count++) Number(render());
  return (performance.now() - start) / renders;
}

const timeInNode = () => [
  time(() => template.render(variables, BUDGET), RENDERS_PER_ROUND.ours),
  time(() => peer.render(variables), RENDERS_PER_ROUND.peer),
];

async function timeWithPython() {
  const python = spawn(PYTHON, [pathOf('render.py')], { stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface({ input: python.stdout })[Symbol.asyncIterator]();
  async function ask(question) {
    python.stdin.write(`${JSON.stringify(question)}\n`);
    return JSON.parse((await replies.next()).value);
  }

  strictEqual(template.render(variables, BUDGET), await ask({ source, variables }));
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push([...timeInNode(), await ask(RENDERS_PER_ROUND.jinja2)]);
  python.stdin.end();
  return rounds;
}

const rounds = pythonHas('transformers, jinja2') ? await timeWithPython() : Array.from({ length: ROUNDS }, timeInNode);
const [ours, huggingFace, jinja2] = [0, 1, 2].map((side) => median(rounds.map((round) => round[side])));
printTable(
  'Rendering, ms',
  ['Chat', 'tokenize-router', '@huggingface/jinja', 'Jinja2'],
  [['200 messages', ours, huggingFace, jinja2]],
);
