interface ArrayType<T> {
  new (buffer: SharedArrayBuffer): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** A typed array that threads share, where posting an ordinary one would copy it. */
export const sharedArray = <T>(Type: ArrayType<T>, length: number): T =>
  new Type(new SharedArrayBuffer(length * Type.BYTES_PER_ELEMENT));

export function sharedCopy<T extends { set(values: ArrayLike<number>): void }>(
  Type: ArrayType<T>,
  values: ArrayLike<number>,
): T {
  const copy = sharedArray(Type, values.length);
  copy.set(values);
  return copy;
}

export const asBuffer = (view: ArrayBufferView) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);

export const asDataView = ({ buffer, byteOffset, byteLength }: Uint8Array) =>
  new DataView(buffer, byteOffset, byteLength);
