// Each of these names becomes part of a path in the cache, so none may be able to climb out of it.

export const isHubId = (text: string) => /^(\w[\w.-]*\/)?\w[\w.-]*$/.test(text) && !/--|\.\./.test(text);

/** Git's rules for the name of a branch or tag, as far as they concern paths. */
export const isRevision = (text: string) => text.split('/').every((part) => /^(?!\.)[^\p{C}\s\\:*?]+$/u.test(part));

export const isCommit = (value: unknown): value is string => typeof value === 'string' && /^[0-9a-f]{40}$/.test(value);

export const isEtag = (text: string) => /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(text);
