import { Command, Option } from 'commander';
import { APIS } from '../models/method-options';
import { CONTENT_FORMATS } from '../models/settings';
import { count, decode, encode, split } from './filters';
import { STANDARD_INPUT } from './input';
import { API_KEY_VARIABLE, type ServeFlags, UPSTREAM_KEY_VARIABLE } from './server/flags';
import { integer, jsonObject, limit, nonEmpty, nonEmptyList, size, template, tokenizerMode } from './values';
import type { VerifyFlags } from './verify';

const MODEL = 'a Hub id, such as Qwen/Qwen3-0.6B, or a model folder';

const EPILOGUE = `
Examples:
  tokenize-router serve Qwen/Qwen3-0.6B --served-model-name qwen
  tokenize-router serve --upstream http://127.0.0.1:8000 --port 8001
  tokenize-router count Qwen/Qwen3-0.6B README.md
  tokenize-router count Qwen/Qwen3-0.6B --chat chat.json
  tokenize-router count Qwen/Qwen3-0.6B --jsonl chats.jsonl --over 8K
  tokenize-router split Qwen/Qwen3-0.6B manual.md --max-tokens 512
  printf 'Hello' | tokenize-router encode ./model | tokenize-router decode ./model

Exit codes: 0 done, 1 bad input or another failure, 2 wrong usage, 3 the model cannot be loaded.`;

const withModelFlags = (command: Command) =>
  command
    .optionsGroup('Model options:')
    .option('--revision <revision>', 'branch, tag or commit of a Hub model (default: main)', nonEmpty)
    .option('--tokenizer-mode <mode>', "as vLLM's flag: forces a chat format (default: auto)", tokenizerMode)
    .option('--no-rebuild-tokenizer', "run tokenizer.json as written, as vLLM's Rust server does")
    .option('--limit <name=value>', 'change a limit, as in bodyBytes=32M; repeat for more', limit);

const withChatFlags = (command: Command) =>
  withModelFlags(command)
    .option('--chat-template <file-or-text>', "a Jinja template in place of the model's own", template)
    .addOption(
      new Option('--chat-template-content-format <format>', 'how the template gets content').choices(CONTENT_FORMATS),
    )
    .option('--default-chat-template-kwargs <json>', 'template variables that a chat may override', jsonObject)
    .option('--mm-processor-kwargs <json>', 'settings for pictures that a request may override', jsonObject)
    .option('--trust-request-chat-template', 'let a chat bring its own chat_template');

const TEXT_FLAGS = ['text', 'addSpecialTokens'];

const withInputFlags = (command: Command) =>
  withChatFlags(
    command
      .addOption(new Option('--chat', 'the input is JSON: a list of messages, or a chat request').conflicts(TEXT_FLAGS))
      .addOption(
        new Option('--api <api>', 'the input is the body of a request for this API')
          .choices(Object.keys(APIS))
          .conflicts(TEXT_FLAGS),
      )
      .option('--text', 'the input is text, even if it looks like a chat')
      .option('--jsonl', 'each line is a prompt or a chat, and gets a line of output')
      .addOption(
        new Option('--field <name>', 'the member of each line that holds its prompt or chat').implies({ jsonl: true }),
      )
      .option('--no-add-special-tokens', 'add no special tokens, such as BOS, to text')
      .addOption(
        new Option('--no-add-generation-prompt', "do not open the assistant's turn after a chat").conflicts('api'),
      ),
  );

const upstreamKey = () =>
  new Option('--upstream-api-key <key>', "the key of the model's server").env(UPSTREAM_KEY_VARIABLE);

function addServe(program: Command) {
  const command = program
    .command('serve')
    .description('answer /tokenize, /detokenize and the counting routes over HTTP')
    .argument('[model...]', `${MODEL}; with --upstream, the files of a model that it serves`, nonEmptyList)
    .option('--upstream <url>', 'serve the models of this vLLM or llama-server; repeat for more', nonEmptyList)
    .addOption(upstreamKey())
    .option('--host <host>', 'address to listen on', nonEmpty, '127.0.0.1')
    .option('--port <port>', 'port to listen on; 0 takes a free one', integer(0, 65535), 8000)
    .option('--served-model-name <name...>', 'a name for each model, or several names for one', nonEmptyList)
    .option('--default-model <name>', 'the model for requests that name none (default: the only one)', nonEmpty)
    .addOption(
      new Option('--api-key <key...>', 'require one of these keys').env(API_KEY_VARIABLE).argParser(nonEmptyList),
    )
    .option('--api-server-count <count>', 'processes that share the port', integer(1, 1024), 1)
    .option('--workers <count>', 'threads in each process for large requests', integer(0, 1024))
    .option('--shutdown-timeout <seconds>', 'how long open requests may take after SIGTERM', integer(0, 86_400), 25)
    .option('--no-reuse', 'keep nothing of earlier requests')
    .option('--no-playground', 'serve no playground page');
  withChatFlags(command)
    .option('--max-model-len <tokens>', 'context length, such as 8192 or 8K (default: as vLLM derives it)', size)
    // Imported late, so that the other commands start without Express.
    .action(async (sources: string[], flags: ServeFlags) => (await import('./server/serve')).serve(sources, flags));
}

function addVerify(program: Command) {
  const command = program
    .command('verify')
    .description("compare ids with a running server, and say what --upstream would answer from the model's files")
    .argument('<url>', 'a vLLM or llama-server, such as http://127.0.0.1:8000', nonEmpty)
    .argument(
      '[model]',
      'one of its names, or a Hub id or folder with the files (default: all that it lists)',
      nonEmpty,
    )
    .option('--served-model-name <name>', "the server's name for those files, if it has several models", nonEmpty)
    .addOption(upstreamKey())
    .option('--bodies <file>', 'further probes: a body for /tokenize on each line', nonEmpty)
    .option('--json', 'print the status as JSON');
  withChatFlags(command).action(async (url: string, model: string | undefined, flags: VerifyFlags) =>
    (await import('./verify')).verify(url, model, flags),
  );
}

export async function run(args: string[]) {
  const program = new Command('tokenize-router')
    .description("A model's exact tokens for text and chats, without an inference engine.")
    .version(require('tokenize-router/package.json').version)
    .addHelpText('after', EPILOGUE)
    .showHelpAfterError('Add --help for usage.')
    .exitOverride();
  const filter = (name: string, description: string) =>
    program.command(name).description(description).argument('<model>', MODEL, nonEmpty);

  addServe(program);
  addVerify(program);
  withInputFlags(
    filter('count', 'print the number of tokens in text or a chat').option(
      '--over <tokens>',
      'with --jsonl: say how many records are longer',
      size,
    ),
  )
    .argument('[file...]', 'files to count; - is standard input', [STANDARD_INPUT])
    .action(count);
  withInputFlags(filter('encode', 'print the token ids of text or a chat, as a JSON array'))
    .argument('[file]', 'the input; - is standard input', STANDARD_INPUT)
    .action(encode);
  withModelFlags(filter('decode', 'print the text of token ids').option('--skip-special-tokens', 'leave them out'))
    .argument('[file]', 'a /tokenize reply, or ids between white space or commas; - is standard input', STANDARD_INPUT)
    .action(decode);
  withModelFlags(
    filter('split', 'cut a document into chunks that fit, a line of JSON for each')
      .option('--max-tokens <tokens>', 'the most in a chunk (default: the context length)', size)
      .option('--overlap <tokens>', 'the most that a chunk repeats of the one before', integer(0, 2 ** 31), 0),
  )
    .argument('[file]', 'the document; - is standard input', STANDARD_INPUT)
    .action(split);
  await program.parseAsync(args, { from: 'user' });
}
