import { TokenizeError } from '../errors';
import type { Limits } from '../limits';
import { SMALL_BYTES } from '../threads/turns';

/** What a request holds beside its body. */
const REQUEST_BYTES = 4096;

/** The bytes of requests in flight. */
export class Capacity {
  used = 0;

  constructor(readonly limits: Limits) {}
}

/** One request's share of the capacity. It grows as bytes arrive, so a client that only promises them holds none. */
export class Claim {
  private held = 0;

  constructor(private readonly capacity: Capacity) {}

  /** Throws unless a body of this size would be taken now. */
  check(size: number) {
    const { bodyBytes, inFlightBytes } = this.capacity.limits;
    if (size > bodyBytes) {
      const message = `The request body is over the limit of ${bodyBytes} bytes (limits.bodyBytes). Send less at once.`;
      throw new TokenizeError('request_too_large', message);
    }
    const others = this.capacity.used - this.held;
    // Small requests have more room, so that large ones cannot lock them out.
    if (others > 0 && others + size > (size > SMALL_BYTES ? 1 : 2) * inFlightBytes)
      throw new TokenizeError('overloaded', 'Too much work is in flight (limits.inFlightBytes). Try again shortly.');
  }

  growTo(size: number) {
    this.check(size);
    const held = Math.max(this.held, size + REQUEST_BYTES);
    this.capacity.used += held - this.held;
    this.held = held;
  }

  release() {
    this.capacity.used -= this.held;
    this.held = 0;
  }
}
