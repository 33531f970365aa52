const ENTITIES = { '&lt;': '<', '&gt;': '>', '&quot;': '"', '&nbsp;': ' ', '&amp;': '&' };

/** The texts come without line breaks, so a few sentences stand for a paragraph. */
export const fromProse = (text) => text.match(/\S.{0,400}.*?(?:[.?!]["”]?(?= \p{Lu})|$)/gmu) ?? [];

export function fromCode(text) {
  const isGenerated = /@generated|auto-?generated|do not edit|^.{300}/im.test(text);
  return isGenerated ? [] : text.trim().split(/(?:\r?\n){2,}/);
}

/** Leaves out labels, and the paragraphs that a translation still has in English. */
export function fromTranslatedHtml(html) {
  return [...html.matchAll(/<(?:p\b|div class="para")[^>]*>(.*?)<\/(?:p|div)>/gs)]
    .map(([, markup]) =>
      markup
        .replace(/<[^>]*>/g, '')
        .replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? ' ')
        .replace(/[ \t\r\n]+/g, ' ')
        .trim(),
    )
    .filter((text) => Buffer.byteLength(text) >= Math.max(36, 1.3 * text.length));
}
