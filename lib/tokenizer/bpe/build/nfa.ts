import { type AST, RegExpParser } from '@eslint-community/regexpp';
import { requires } from '../../unsupported';
import { type CodePointSet, includes, UNICODE } from '../unicode';

export type CharacterTest = (codePoint: number) => boolean;

export type NfaNode =
  | { kind: 'match' }
  | { kind: 'consume' | 'unless'; test: CharacterTest; next: NfaNode }
  /** Earlier options win, as in a backtracking engine. */
  | { kind: 'choice'; options: NfaNode[] };

export interface Nfa {
  start: NfaNode;
  /** Every set that the tests are made of. Code points that no set tells apart behave alike. */
  sets: CodePointSet[];
}

const LONG_S = 0x17f;

/** JavaScript names a script otherwise, and has no `[a&&[^b]]`. */
const inJavaScript = (pattern: string) =>
  pattern.replace(/\[([^[\]]+)&&\[\^([^\]]+)\]\]/g, '(?:(?!$2)[$1])').replaceAll('{Han}', '{Script=Han}');

/** Compiles the small part of regex syntax that the known patterns use. */
export function buildNfa(pattern: string): Nfa {
  const sets = new Set<CodePointSet>();

  function memberOf(set: CodePointSet, negate = false): CharacterTest {
    sets.add(set);
    return (codePoint) => includes(set, codePoint) !== negate;
  }

  function characterTest(node: AST.Node, ignoreCase: boolean): CharacterTest {
    switch (node.type) {
      case 'Character':
        return memberOf((ignoreCase ? spellings(node.value) : [node.value]).flatMap((it) => [it, it + 1]));
      case 'CharacterClassRange':
        return memberOf([node.min.value, node.max.value + 1]);
      case 'CharacterClass': {
        const members = node.elements.map((element) => characterTest(element, ignoreCase));
        return (codePoint) => members.some((test) => test(codePoint)) !== node.negate;
      }
      default: {
        requires(node.type === 'CharacterSet' && (node.kind === 'space' || node.kind === 'property'), node.raw);
        const name = node.kind === 'property' ? node.value : 'White_Space';
        return memberOf(UNICODE[name as keyof typeof UNICODE], node.negate);
      }
    }
  }

  function alternatives(list: AST.Alternative[], next: NfaNode, ignoreCase: boolean): NfaNode {
    const sequence = ({ elements }: AST.Alternative) =>
      elements.reduceRight((rest, node) => element(node, rest, ignoreCase), next);
    return { kind: 'choice', options: list.map(sequence) };
  }

  function repetition({ element: body, min, max }: AST.Quantifier, next: NfaNode, ignoreCase: boolean) {
    let rest = next;
    if (max === Infinity) {
      const loop: NfaNode = { kind: 'choice', options: [] };
      loop.options.push(element(body, loop, ignoreCase), next);
      rest = loop;
    } else {
      for (let count = min; count < max; count++)
        rest = { kind: 'choice', options: [element(body, rest, ignoreCase), next] };
    }
    for (let count = 0; count < min; count++) rest = element(body, rest, ignoreCase);
    return rest;
  }

  function element(node: AST.Element, next: NfaNode, ignoreCase: boolean): NfaNode {
    if (node.type === 'Group')
      return alternatives(node.alternatives, next, node.modifiers?.add.ignoreCase ?? ignoreCase);
    if (node.type === 'Quantifier') return repetition(node, next, ignoreCase);
    if (node.type === 'Assertion' && node.kind === 'lookahead' && node.negate)
      return { kind: 'unless', test: characterTest(node.alternatives[0].elements[0], ignoreCase), next };
    return { kind: 'consume', test: characterTest(node, ignoreCase), next };
  }

  const source = inJavaScript(pattern);
  const tree = new RegExpParser().parsePattern(source, 0, source.length, { unicode: true });
  const start = alternatives(tree.alternatives, { kind: 'match' }, false);
  return { start, sets: [...sets] };
}

/** Case folding, for the lower-case letters of English contractions. */
function spellings(codePoint: number) {
  const letter = String.fromCodePoint(codePoint);
  const cases = new Set([letter.toUpperCase().charCodeAt(0), codePoint]);
  return letter === 's' ? [...cases, LONG_S] : [...cases];
}
