/**
 * The source of a regex that matches any of these texts, the earlier ones first. Not `RegExp.escape`: the Rust library
 * also reads it, and takes `\xa0` for a byte.
 */
export const anyOf = (texts: string[]) => texts.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
