import { isRecord } from '../options';
import { type Connection, ServerDown } from './connection';
import { complaintOf, jsonOf, member } from './reply';
import { recognize } from './servers';
import type { Card, Get, Listing } from './servers/server';

/** For lists and probes: few at a time, and small enough to be parsed on the host's thread. */
export const BACKGROUND = { concurrency: 4, replyBytes: 4 << 20 };

const isCard = (value: unknown): value is Card => isRecord(value) && typeof value.id === 'string' && value.id !== '';

export const namesOf = ({ name, aliases }: Listing) => [name, ...aliases];

export const getterOf =
  (connection: Connection, via: string[]): Get =>
  async (path) => {
    const [reply] = await connection.send([{ path }], { via });
    return reply.status === 200 ? jsonOf(reply) : undefined;
  };

/** What kind of server it is, and what it serves. */
export async function listModels(connection: Connection, via: string[]) {
  const [reply] = await connection.send([{ path: '/v1/models' }], { via });
  if (reply.status !== 200) throw new ServerDown(`/v1/models fails: ${complaintOf(reply)}`);
  const data = member(jsonOf(reply), 'data');
  if (!Array.isArray(data)) throw new ServerDown('/v1/models gives no list of models');
  const cards = data.filter(isCard);
  const kind = recognize(cards);
  return { kind, listings: await kind.list(cards, getterOf(connection, via)) };
}
