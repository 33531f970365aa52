/** For a byte that has no token. The Rust library drops it, and its neighbours may then merge. */
export const LACKING = -1;

/** Bytes that occur in UTF-8. */
const isInText = (byte: number) => byte < 0xf5 && byte !== 0xc0 && byte !== 0xc1;

export const lacksBytes = (byteIds: Int32Array) => byteIds.some((id, byte) => id === LACKING && isInText(byte));
