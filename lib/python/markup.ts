import { unsupported } from './errors';
import { toText } from './repr';
import { splitWords } from './search';
import { join, substitute } from './strings';
import { Markup, type Value } from './values';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', "'": '&#39;', '"': '&#34;' };
const NAMED_CHARACTERS = new Map(
  Object.entries({ 'amp;': '&', 'lt;': '<', 'gt;': '>', 'quot;': '"', 'apos;': "'", 'nbsp;': '\xa0' }),
);

export function escapeHtml(value: Value): string {
  return value instanceof Markup
    ? value.text
    : substitute(toText(value), /[&<>'"]/g, ([character]) => ENTITIES[character]);
}

export function unescapeHtml(text: string): string {
  return substitute(text, /&(?:#(\d+|[xX][\da-fA-F]+);?|([a-zA-Z][a-zA-Z\d]{1,31};?))/g, ([entity, number, name]) => {
    if (name) return NAMED_CHARACTERS.get(name) ?? unsupported(`the HTML entity ${entity}`);
    const code = Number(`0${number}`);
    const isPlain = (code >= 0x20 && code < 0x7f) || (code >= 0xa0 && code < 0xd800);
    return isPlain ? String.fromCodePoint(code) : unsupported(`the HTML entity ${entity}`);
  });
}

export function stripTags(text: string): string {
  // An unclosed tag is matched to the end and kept, so that the search does not start again inside it.
  const bare = substitute(text, /<!--.*?-->|(?!<!--)<[^>]*>|(<.*)/gs, ([, unclosed]) => unclosed ?? '');
  return unescapeHtml(join(splitWords(bare, -1), ' '));
}
