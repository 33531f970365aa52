// Reads the cases of generate.py from stdin and renders each with the built package. Fails on any wrong text.
import { createInterface } from 'node:readline';
import { mock } from 'node:test';
import jinja from '../../../dist/lib/jinja/index.js';
import limits from '../../../dist/lib/limits.js';
import revive from './revive.js';

const { compileTemplate, Float, PythonError } = jinja;
const budget = { steps: limits.DEFAULT_LIMITS.templateSteps, output: limits.DEFAULT_LIMITS.templateOutput };
const MAX_SHOWN = 20;

function judge({ name, source, variables, text }) {
  try {
    const ours = compileTemplate(source).render(variables, budget);
    return ours === text ? { verdict: 'same text' } : { verdict: 'wrong', ours };
  } catch (error) {
    if (!(error instanceof PythonError)) return { verdict: 'wrong', crash: error.stack };
    if (text === null) return { verdict: 'both refuse' };
    // A real template must render, where a generated one may use what no chat template does.
    return { verdict: name ? 'wrong' : 'only we refuse', error: error.message };
  }
}

mock.timers.enable({ apis: ['Date'] });
const counts = { 'same text': 0, 'both refuse': 0, 'only we refuse': 0, wrong: 0 };
const refusals = new Set();
for await (const line of createInterface({ input: process.stdin })) {
  const sample = JSON.parse(line, revive(Float));
  mock.timers.setTime(Date.parse(sample.now));
  const { verdict, ...details } = judge(sample);
  counts[verdict]++;
  if (verdict === 'only we refuse') refusals.add(details.error);
  if (verdict === 'wrong' && counts.wrong <= MAX_SHOWN) {
    console.log(JSON.stringify({ source: sample.name ?? sample.source, jinja2: sample.text, ...details }));
  }
}
console.log([...refusals, JSON.stringify(counts)].join('\n'));
process.exitCode = counts.wrong > 0 || counts['same text'] === 0 ? 1 : 0;
