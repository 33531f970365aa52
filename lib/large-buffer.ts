import { open } from 'node:fs/promises';

const LARGE_BYTES = 4 * 1024 * 1024;
/**
 * Once glibc has freed a block of up to 32 MiB, it keeps twice that size of free memory for each thread, for good. A larger
 * block goes straight back to the system, and the part of it that is never written costs nothing.
 */
const RETURNED_BYTES = 33 * 1024 * 1024;

const roomFor = (size: number) => (size < LARGE_BYTES ? size : Math.max(size, RETURNED_BYTES));

/** Uninitialized bytes that do not stay with the process when they are freed. */
export const largeBuffer = (size: number) => Buffer.allocUnsafeSlow(roomFor(size)).subarray(0, size);

/**
 * As `readFile`, for a file that may be a vocabulary. A large one is shared with the thread that loads it, and not moved
 * there: once a thread has moved any buffer away, V8 checks for that at every use of a typed array, ours and the host's.
 */
export async function readLargeFile(path: string, signal?: AbortSignal): Promise<Buffer> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    if (size < LARGE_BYTES) return await file.readFile({ signal });
    const bytes = Buffer.from(new SharedArrayBuffer(roomFor(size)), 0, size);
    for (let at = 0; at < size;) {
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
