/** The source of a regex that matches any of these texts, the earlier ones first. */
export const anyOf = (texts: string[]) => texts.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
