/** Texts of up to four ASCII characters, each as a little-endian integer. */
const packed = (count: number, textOf: (index: number) => string) =>
  Int32Array.from({ length: count }, (_, index) => Buffer.from(textOf(index).padEnd(4, '\0')).readInt32LE());

const lengthOf = (text: number) => 4 - (Math.clz32(text) >> 3);

/** Above any real vocabulary. Up to here, `thousandsOf` is exact. */
const USUAL_IDS = 400_000;
const thousandsOf = (id: number) => Math.imul(id >> 3, 33_555) >>> 22;

/** With the count of digits in the top byte. */
const THOUSANDS = packed(USUAL_IDS / 1000, (thousands) => (thousands === 0 ? '' : `${thousands}`)).map(
  (text) => text | (lengthOf(text) << 24),
);
/** The first thousand entries are whole numbers; the second thousand follow other digits, and so are padded. */
const UNITS = packed(2000, (index) => `${index < 1000 ? index : `${index}`.slice(1)},`);

export const IDS_AT_ONCE = 2048;
const digits = new Uint8Array(8 * IDS_AT_ONCE);
/**
 * V8 takes these arrays for constants, which saves more than the copies into them and out of them cost. But a loop must
 * have them in local names: once it is inlined, a module's names are constants no more, and it takes 1.6 times as long.
 */
const fixed = {
  block: new Int32Array(IDS_AT_ONCE),
  view: new DataView(digits.buffer),
  fronts: THOUSANDS,
  backs: UNITS,
};

/** Returns the count of bytes, or -1 if an id is not a usual one. */
function writeBlock(count: number) {
  const { block, view, fronts, backs } = fixed;
  let at = 0;
  count |= 0;
  for (let index = 0; index < count; index = (index + 1) | 0) {
    const id = block[index];
    if (id >>> 0 >= USUAL_IDS) return -1;
    const thousands = thousandsOf(id);
    const front = fronts[thousands];
    const back = backs[(id - Math.imul(1000, thousands) + (1000 & ((0 - thousands) >> 31))) | 0];
    view.setInt32(at, front, true);
    at = (at + (front >> 24)) | 0;
    view.setInt32(at, back, true);
    at = (at + lengthOf(back)) | 0;
  }
  return at;
}

/** Up to IDS_AT_ONCE ids, each with a comma after it. The next call overwrites the result. */
export function digitsOf(ids: Uint32Array): Uint8Array {
  fixed.block.set(ids);
  const length = writeBlock(ids.length);
  return length < 0 ? Buffer.from(`${ids},`) : digits.subarray(0, length);
}
