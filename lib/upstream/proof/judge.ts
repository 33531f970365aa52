import type { Unproven } from '../../chat/traits';
import { TokenizeError } from '../../errors';
import { BUILT_ON, type Doubts, isKind, KINDS } from '../kinds';
import type { Probe } from './probes';
import type { Testimony, Witness } from './witness';

/** `silent` says nothing either way: a side refuses, and so no wrong id can come of it. */
interface Finding {
  kind: Probe['kind'];
  outcome: 'equal' | 'different' | 'silent' | 'no route';
  detail: string;
}

export interface Verdict {
  doubts: Doubts;
  /** The rare sorts of chat that differ, where chats as such do not. */
  exceptions: Unproven;
  /** One sentence for each probe of a kind that differs. */
  differences: string[];
}

const SHOWN = 8;

function firstDifference(ours: ArrayLike<unknown>, theirs: ArrayLike<unknown>) {
  for (let at = 0; at < Math.max(ours.length, theirs.length); at++) if (ours[at] !== theirs[at]) return at;
  return undefined;
}

async function show(ids: Uint32Array, at: number, local: Witness) {
  const part = ids.slice(at, at + SHOWN);
  if (part.length === 0) return 'nothing';
  const text = await local.decode(part);
  return `[${part.join(', ')}]${typeof text === 'string' ? ` ${JSON.stringify(text)}` : ''}`;
}

async function compareIds(ours: Testimony, theirs: Testimony, local: Witness): Promise<[Finding['outcome'], string]> {
  if (theirs instanceof TokenizeError) {
    // A fault could hide a difference.
    if (theirs.status >= 500 && !(ours instanceof TokenizeError)) return ['different', theirs.message];
    return [theirs.code === 'unsupported_content' ? 'no route' : 'silent', theirs.message];
  }
  if (ours instanceof TokenizeError) return ['different', `the server answers, but here: ${ours.message}`];
  if (!ours.ids || !theirs.ids)
    return [
      ours.count === theirs.count ? 'equal' : 'different',
      `the server counts ${theirs.count}, we ${ours.count}.`,
    ];
  const at = firstDifference(ours.ids, theirs.ids);
  if (at === undefined) return ['equal', ''];
  const [want, got] = [await show(theirs.ids, at, local), await show(ours.ids, at, local)];
  return ['different', `at token ${at} the server has ${want}, we have ${got}.`];
}

async function compareTexts(ids: Uint32Array, local: Witness, server: Witness): Promise<[Finding['outcome'], string]> {
  const [ours, theirs] = [await local.decode(ids), await server.decode(ids)];
  if (typeof theirs !== 'string') return ['different', theirs.message];
  if (typeof ours !== 'string') return ['different', `the server answers, but here: ${ours.message}`];
  const at = firstDifference(ours, theirs);
  if (at === undefined) return ['equal', ''];
  const [want, got] = [theirs, ours].map((text) => JSON.stringify(text.slice(at, at + 4 * SHOWN)));
  return ['different', `at character ${at} the server has ${want}, we have ${got}.`];
}

const finding = (kind: Probe['kind'], name: string, [outcome, detail]: [Finding['outcome'], string]): Finding => ({
  kind,
  outcome,
  detail: outcome === 'different' ? `Probe "${name}" differs: ${detail}` : detail,
});

async function examine(probes: Probe[], local: Witness, server: Witness) {
  const findings: Finding[] = [];
  const promptIds: number[] = [];
  for (const probe of probes) {
    const ours = await local.encode(probe);
    // Such a request is asked whatever the verdict, so the server is spared the probe.
    if (ours instanceof TokenizeError && ours.uncountable) {
      findings.push({ kind: probe.kind, outcome: 'silent', detail: 'They cannot be counted here.' });
      continue;
    }
    const theirs = await server.encode(probe);
    findings.push(finding(probe.kind, probe.name, await compareIds(ours, theirs, local)));
    if (probe.kind === 'prompts' && !(theirs instanceof TokenizeError)) promptIds.push(...(theirs.ids ?? []));
  }
  if (promptIds.length > 0)
    findings.push(finding('decoding', 'decoding', await compareTexts(Uint32Array.from(promptIds), local, server)));
  return findings;
}

function doubtOf(findings: Finding[], trustsConversion: boolean) {
  const different = findings.find(({ outcome }) => outcome === 'different');
  if (different) return different.detail;
  if (findings.some(({ outcome }) => outcome === 'equal')) return undefined;
  if (trustsConversion && findings.some(({ outcome }) => outcome === 'no route')) return undefined;
  return findings[0]?.detail ?? 'The server answers no probe.';
}

/** Puts every probe to both sides. A kind is proven if a probe of it is equal and none differs. */
export async function judge(
  probes: Probe[],
  local: Witness,
  server: Witness,
  convertsAsWeDo: boolean,
): Promise<Verdict> {
  const findings = await examine(probes, local, server);
  const doubts: Doubts = {};
  for (const kind of KINDS) {
    const base = BUILT_ON[kind];
    const isConverted = kind === 'messages' || kind === 'responses';
    const own = findings.filter((found) => found.kind === kind);
    const doubt = (base && doubts[base]) || doubtOf(own, isConverted && convertsAsWeDo);
    if (doubt) doubts[kind] = doubt;
  }
  const differences: string[] = [];
  const exceptions: Unproven = {};
  for (const { kind, outcome, detail } of findings) {
    if (outcome !== 'different') continue;
    if (isKind(kind)) differences.push(detail);
    else if (!doubts.chats) exceptions[kind] ??= detail;
  }
  return { doubts, exceptions, differences };
}
