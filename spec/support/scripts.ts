import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { DEMO, ROOT } from './models';

/** Runs an ES module against the built package in a process of its own, which has to end by itself. */
export async function runScript(body) {
  const source = `import * as api from 'tokenize-router';
    const { loadModel, tokenizeRouter, fromTransformers } = api;
    const DEMO = ${JSON.stringify(DEMO)};
    ${body}`;
  const options = { cwd: ROOT, timeout: 40_000 };
  return (await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', source], options)).stdout;
}
