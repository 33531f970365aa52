// Starts the servers that are compared, each on the first core. docs/performance.md lists the variables.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf } from '../inputs.mjs';
import { pathOf, startServer } from '../support.mjs';

const { VLLM_RS, VLLM, LLAMA_SERVER, LLAMA_MODEL, NODE_FLAGS } = process.env;
const LENGTH = '262144';

const start = async (name, ...command) => ({
  name,
  ...(await startServer('taskset', ['--cpu-list', '0', ...command], { isQuiet: true })),
});

/** vLLM needs a config beside the tokenizer. */
function modelFolder() {
  const folder = pathOf('.cache/qwen3');
  cpSync(folderOf('qwen3'), folder, { recursive: true });
  const config = {
    architectures: ['Qwen3ForCausalLM'],
    model_type: 'qwen3',
    vocab_size: 151936,
    max_position_embeddings: Number(LENGTH),
  };
  writeFileSync(join(folder, 'config.json'), JSON.stringify(config));
  return folder;
}

const node = (name, role) =>
  start(name, process.execPath, ...(NODE_FLAGS?.split(' ') ?? []), pathOf('http/server.mjs'), role);

export async function startServers() {
  const folder = modelFolder();
  const ours = await node('tokenize-router', 'ours');
  const bare = await node('Bare Express', 'bare');
  const listen = ['--host', '127.0.0.1', '--port'];
  // It wants an engine's address, but never calls it for these routes.
  const engine = ['--remote-generation-url', bare.url];
  const tools = ['--enable-auto-tool-choice', '--tool-call-parser', 'hermes'];
  const rust =
    VLLM_RS &&
    (await start(
      'vLLM, Rust',
      VLLM_RS,
      'serve',
      folder,
      '--max-model-len',
      LENGTH,
      ...engine,
      '--disable-access-log',
      ...listen,
    ));
  const python =
    VLLM &&
    (await start(
      'vLLM, Python',
      VLLM,
      'launch',
      'render',
      folder,
      ...tools,
      '--disable-uvicorn-access-log',
      ...listen,
    ));
  const llama =
    LLAMA_SERVER && (await start('llama-server', LLAMA_SERVER, '--model', LLAMA_MODEL, '--log-disable', ...listen));
  return { ours, bare, rust, python, llama };
}
