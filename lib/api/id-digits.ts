/** Texts of up to four ASCII characters, each as a little-endian integer. */
const packed = (count: number, textOf: (index: number) => string) =>
  Int32Array.from({ length: count }, (_, index) => Buffer.from(textOf(index).padEnd(4, '\0')).readInt32LE());

const lengthOf = (text: number) => 4 - (Math.clz32(text) >> 3);

const THOUSANDS = packed(1000, (thousands) => (thousands === 0 ? '' : `${thousands}`));
/** The first thousand entries are whole numbers; the second thousand follow other digits, and so are padded. */
const UNITS = packed(2000, (index) => `${index < 1000 ? index : `${index}`.slice(1)},`);
/** Six digits and a comma. */
export const USUAL_ID_BYTES = 7;
/** Digits are written four bytes at a time, however few they are. */
export const SPARE_BYTES = 4;

/** Writes ids, each with a comma, and returns where they end. At an id of over six digits it gives up, and returns -1. */
export function writeUsualIds(ids: Uint32Array, view: DataView, at: number) {
  at |= 0;
  for (let index = 0, end = ids.length | 0; index < end; index = (index + 1) | 0) {
    const id = ids[index] >>> 0;
    if (id >= 1_000_000) return -1;
    const thousands = (id / 1000) | 0;
    const front = THOUSANDS[thousands];
    const back = UNITS[(id - Math.imul(1000, thousands) + (1000 & ((0 - thousands) >> 31))) | 0];
    view.setInt32(at, front, true);
    at = (at + lengthOf(front)) | 0;
    view.setInt32(at, back, true);
    at = (at + lengthOf(back)) | 0;
  }
  return at;
}
