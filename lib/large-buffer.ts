import { open } from 'node:fs/promises';

const LARGE_BYTES = 4 * 1024 * 1024;
/**
 * Once glibc has freed a block of up to 32 MiB, it keeps twice that size of free memory for each thread, for good. A larger
 * block goes straight back to the system, and the part of it that is never written costs nothing.
 */
const RETURNED_BYTES = 33 * 1024 * 1024;

/** Uninitialized bytes that do not stay with the process when they are freed. */
export const largeBuffer = (size: number) =>
  Buffer.allocUnsafeSlow(size < LARGE_BYTES ? size : Math.max(size, RETURNED_BYTES)).subarray(0, size);

const movable = new WeakSet<ArrayBufferLike>();

/** Whether the memory came from `readLargeFile`, and so is no caller's. It may be moved to another thread. */
export const isMovable = (buffer: ArrayBufferLike): buffer is ArrayBuffer => movable.has(buffer);

/** As `readFile`, for a file that may be a vocabulary. */
export async function readLargeFile(path: string, signal?: AbortSignal): Promise<Buffer> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    if (size < LARGE_BYTES) return await file.readFile({ signal });
    const bytes = largeBuffer(size);
    movable.add(bytes.buffer);
    for (let at = 0; at < size; ) {
      signal?.throwIfAborted();
      const { bytesRead } = await file.read(bytes, at, size - at, at);
      if (bytesRead === 0) return bytes.subarray(0, at);
      at += bytesRead;
    }
    return bytes;
  } finally {
    await file.close();
  }
}
