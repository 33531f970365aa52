import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { Connection, ServerDown } from '../upstream/connection';
import { KINDS } from '../upstream/kinds';
import { BACKGROUND, listModels, namesOf } from '../upstream/list';
import { readAddresses, readSettings, type UpstreamServer } from '../upstream/options';
import { upstreamResolver } from '../upstream/resolver';
import type { Listing } from '../upstream/servers/server';
import type { ModelStatus } from '../upstream/status';
import { about, CommandError, EXIT, printable, usageError } from './failure';
import { textOf } from './input';
import { type ModelFlags, settingsOf } from './open-model';
import { asUsage } from './server/upstream';

export interface VerifyFlags extends ModelFlags {
  upstreamApiKey?: string;
  servedModelName?: string;
  bodies?: string;
  json?: boolean;
}

async function listingsOf(server: UpstreamServer) {
  const [address] = asUsage(() => readAddresses(server));
  const connection = new Connection(address, { ...readSettings({}), ...BACKGROUND });
  try {
    return (await listModels(connection, [])).listings;
  } catch (error) {
    throw error instanceof ServerDown ? new CommandError(`${address.url} cannot be read: ${error.reason}.`) : error;
  } finally {
    await connection.close();
  }
}

/** `model` is one of the server's names, or the files of one of its models. */
function choose(listings: Listing[], model: string | undefined, name: string | undefined) {
  const called = (word?: string) => listings.filter((listing) => namesOf(listing).includes(word as string));
  const isName = !name && called(model).length > 0 && !existsSync(model as string);
  const source = isName ? undefined : model;
  if (!name && !model) return { chosen: listings, source };
  const isOneModel = new Set(listings.map(({ root, name }) => root ?? name)).size === 1;
  const byFiles = [...called(model), ...listings.filter(({ root }) => root === model || isOneModel)];
  const chosen = (name ? called(name) : byFiles).slice(0, 1);
  if (chosen.length > 0) return { chosen, source };
  throw usageError(`Set --served-model-name to one of: ${listings.flatMap(namesOf).join(', ')}.`);
}

async function readBodies(file: string) {
  const bytes = await readFile(file).catch((error) => Promise.reject(about(file, error)));
  return textOf(bytes)
    .split('\n')
    .filter((line) => line.trim());
}

function describe({ name, aliases, maxModelLen, source, adjusted, asked, exceptions }: ModelStatus) {
  const rows = [
    ...(aliases.length > 0 ? [['also called', aliases.join(', ')]] : []),
    ['length', String(maxModelLen ?? 'unknown')],
    ['files', source ?? 'none'],
    ...(adjusted.length > 0 ? [['adjusted', adjusted.join(', ')]] : []),
    ...KINDS.map((kind, at) => {
      const reason = asked[kind];
      const like = KINDS.slice(0, at).find((earlier) => asked[earlier] === reason);
      if (!reason) return [kind, 'answered here'];
      return [kind, like ? `asked of the server, as ${like} are` : `asked of the server. ${reason}`];
    }),
    ...Object.entries(exceptions).map(([trait, reason]) => ['except', `chats with ${trait}. ${reason}`]),
  ];
  return [name, ...rows.map(([label, value]) => `  ${label.padEnd(12)} ${value}`)].map(printable).join('\n');
}

/** Proves a server's models once, and prints what a router in front of it would answer and ask. */
export async function verify(url: string, model: string | undefined, flags: VerifyFlags) {
  const server = { url, apiKey: flags.upstreamApiKey };
  const probes = flags.bodies ? await readBodies(flags.bodies) : [];
  const listings = await listingsOf(server);
  if (listings.length === 0) throw new CommandError('The server lists no model.');
  const { chosen, source } = choose(listings, model, flags.servedModelName);
  const sources = Object.fromEntries(chosen.map(({ name }) => [name, { ...settingsOf(flags), source }]));
  const logger = { warn() {}, error() {} };
  const resolver = asUsage(() => upstreamResolver({ ...server, sources }, { logger, probes }));
  await resolver.ready.catch(({ message }: Error) => Promise.reject(new CommandError(message)));
  const [status] = resolver.status();
  await resolver.close();

  const models = status.models.filter(({ name }) => Object.hasOwn(sources, name));
  console.log(flags.json ? JSON.stringify({ ...status, models }) : models.map(describe).join('\n\n'));
  if (models.some(({ firstDifference }) => firstDifference)) process.exitCode = EXIT.failure;
  else if (models.some(({ provenAt }) => !provenAt)) process.exitCode = EXIT.model;
}
