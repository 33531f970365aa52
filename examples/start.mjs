// `npm start`. It takes the flags of `tokenize-router serve`, as in `npm start -- --port 8080`.
import { fileURLToPath } from 'node:url';
import { EXIT, report, tell } from '../dist/lib/cli/failure.js';
import { run } from '../dist/lib/cli/program.js';

const HUB_MODEL = 'HuggingFaceTB/SmolLM2-135M-Instruct';
const DEMO_FOLDER = fileURLToPath(new URL('demo', import.meta.url));

const serve = (...args) => run(['serve', ...args, ...process.argv.slice(2)]);

function serveDemo(error) {
  if (error.exitCode !== EXIT.model) throw error;
  tell(error.message);
  tell('Serving the tiny tokenizer in examples/demo instead, as "demo". Its ids are those of no real model.');
  return serve(DEMO_FOLDER, '--served-model-name=demo');
}

await serve(HUB_MODEL).catch(serveDemo).catch(report);
