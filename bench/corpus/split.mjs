import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';

const SHARES = { warmup: 1, tune: 3, test: 3 };
export const parts = Object.keys(SHARES);

// Ordering by a hash is a repeatable shuffle: any long stretch of a part is a fair sample of its sources.
const shuffled = (items) => items.toSorted((a, b) => (a.order < b.order ? -1 : 1));

async function readDocuments({ origin, files, maxBytes, paragraphs }, filesOf, seen) {
  const candidates = (await filesOf(origin))
    .filter(({ name }) => files.test(name))
    .map(({ name, path }) => ({ path, order: hash('sha256', name) }));
  const documents = [];
  let total = 0;
  for (const { path, order } of shuffled(candidates)) {
    if (total >= maxBytes) break;
    const text = paragraphs(await readFile(path, 'utf8'))
      .filter((paragraph) => !seen.has(paragraph) && seen.add(paragraph))
      .map((paragraph) => `${paragraph}\n\n`)
      .join('');
    const bytes = Buffer.byteLength(text);
    documents.push({ order, text, bytes });
    total += bytes;
  }
  return documents;
}

/** Deals out whole documents, each to the part that is furthest behind its share. */
export async function splitIntoParts(sources, filesOf) {
  const seen = new Set();
  const piles = parts.map((part) => ({ part, filled: 0, documents: [] }));
  for (const source of sources) {
    for (const document of await readDocuments(source, filesOf, seen)) {
      const pile = piles.reduce((emptiest, next) => (next.filled < emptiest.filled ? next : emptiest));
      pile.documents.push(document);
      pile.filled += document.bytes / SHARES[pile.part];
    }
  }
  const textOf = (documents) =>
    shuffled(documents)
      .map(({ text }) => text)
      .join('');
  return Object.fromEntries(piles.map(({ part, documents }) => [part, textOf(documents)]));
}
