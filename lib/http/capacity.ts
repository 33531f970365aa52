import type { Limits } from '../limits';

/** A need this small may overdraw a room, so that the commonest requests are the last to wait. */
const TINY_BYTES = 20 * 1024;
/** A deadline is met to within one of this many parts. */
const TICKS = 10;

/** The bytes that one kind of work may hold. */
export class Room {
  private used = 0;
  /** Each tries again to take its share, oldest first. One that needs little gets ahead of those that do not fit. */
  readonly waiting = new Set<() => void>();

  constructor(private readonly size: number) {}

  /** Whether the holder of `own` bytes could have `need` in all. Alone, it may have any amount. */
  fits(own: number, need: number) {
    const others = this.used - own;
    return others === 0 || others + need <= (need <= TINY_BYTES ? 2 : 1) * this.size;
  }

  add(bytes: number) {
    this.used += bytes;
    if (bytes < 0) for (const retry of this.waiting) retry();
  }
}

interface Timed {
  tick(milliseconds: number): void;
}

/** What one router or guard has in flight. Each kind has a room of its own, so that none can lock out another. */
export class Capacity {
  readonly smallRequests: Room;
  readonly largeRequests: Room;
  readonly largeReplies: Room;
  private readonly timed = new Set<Timed>();
  private clock?: NodeJS.Timeout;

  constructor(readonly limits: Limits) {
    this.smallRequests = new Room(limits.inFlightBytes);
    this.largeRequests = new Room(limits.inFlightBytes);
    this.largeReplies = new Room(limits.inFlightBytes);
  }

  /** One clock serves all deadlines. They count its ticks, so a pause of the host's is not held against a client. */
  time(timed: Timed) {
    this.timed.add(timed);
    if (this.clock) return;
    const period = Math.min(1000, Math.ceil(Math.min(this.limits.waitMs, this.limits.stallMs) / TICKS));
    this.clock = setInterval(() => this.tick(period), period).unref();
  }

  forget(timed: Timed) {
    this.timed.delete(timed);
  }

  private tick(period: number) {
    for (const timed of this.timed) timed.tick(period);
    if (this.timed.size > 0) return;
    clearInterval(this.clock);
    this.clock = undefined;
  }
}
