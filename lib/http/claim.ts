import { TokenizeError } from '../errors';
import { SMALL_BYTES } from '../threads/turns';
import type { Capacity, Room } from './capacity';

/** What a request holds beside its body. */
const REQUEST_BYTES = 4096;

/** An upload or a reply, which goes at the client's pace. */
interface Transfer {
  age: number;
  stillFor: number;
  cutOff(error: TokenizeError): void;
}

/**
 * One request's share of the capacity, and its deadlines. The methods that take a share return nothing if there is room
 * now, and otherwise a promise, which rejects if none comes in time.
 */
export class Claim {
  private room: Room;
  private held = 0;
  private waited = 0;
  private wait?: { room: Room; retry(): void; reject(error: TokenizeError): void };
  private transfer?: Transfer;

  constructor(readonly capacity: Capacity) {
    this.room = capacity.smallRequests;
  }

  /**
   * Holds `bytes` for a body of about `size`, if all that it will `need` would fit. So a client that only promises bytes
   * holds none, and half-read bodies cannot fill a room and then wait for each other.
   */
  holdBody(size: number, bytes = size, need = bytes) {
    const room = size > SMALL_BYTES ? this.capacity.largeRequests : this.capacity.smallRequests;
    return this.take(room, bytes + REQUEST_BYTES, need + REQUEST_BYTES);
  }

  /** Trades the body's share for the reply's. A small reply needs none before it is sent. */
  holdReply(bytes: number) {
    return bytes > SMALL_BYTES ? this.take(this.capacity.largeReplies, bytes, bytes) : undefined;
  }

  /** Holds a reply that is on its way, room or not. */
  holdSent(bytes: number) {
    this.hold(bytes > SMALL_BYTES ? this.capacity.largeReplies : this.capacity.smallRequests, bytes);
  }

  startTransfer(cutOff: Transfer['cutOff']) {
    this.transfer = { age: 0, stillFor: 0, cutOff };
    this.capacity.time(this);
  }

  noteProgress() {
    if (this.transfer) this.transfer.stillFor = 0;
  }

  endTransfer() {
    this.transfer = undefined;
  }

  release() {
    this.endTransfer();
    this.endWait();
    this.capacity.forget(this);
    this.hold(this.room, 0);
  }

  tick(milliseconds: number) {
    const { wait, transfer } = this;
    const { waitMs, stallMs } = this.capacity.limits;
    if (wait) {
      this.waited += milliseconds;
      if (this.waited <= waitMs) return;
      this.endWait();
      const message = `Too much work is in flight (limits.inFlightBytes), and no room came in ${waitMs} ms. Try again.`;
      wait.reject(new TokenizeError('overloaded', message));
    } else if (transfer) {
      transfer.age += milliseconds;
      transfer.stillFor += milliseconds;
      // A trickle is welcome while there is room, but must not keep others waiting.
      if ((this.room.waiting.size > 0 ? transfer.age : transfer.stillFor) <= stallMs) return;
      this.endTransfer();
      const message = `The request body came too slowly for ${stallMs} ms (limits.stallMs). Send it again.`;
      transfer.cutOff(new TokenizeError('request_timeout', message));
    }
  }

  private take(room: Room, bytes: number, need: number) {
    if (this.fits(room, need)) return void this.hold(room, bytes);
    return new Promise<void>((resolve, reject) => {
      const retry = () => {
        if (!this.fits(room, need)) return;
        this.endWait();
        this.hold(room, bytes);
        resolve();
      };
      this.wait = { room, retry, reject };
      room.waiting.add(retry);
      this.capacity.time(this);
    });
  }

  private fits(room: Room, need: number) {
    const own = room === this.room ? this.held : 0;
    return need <= own || room.fits(own, need);
  }

  private hold(room: Room, bytes: number) {
    const { room: former, held } = this;
    this.room = room;
    this.held = bytes;
    room.add(room === former ? bytes - held : bytes);
    if (room !== former) former.add(-held);
  }

  private endWait() {
    this.wait?.room.waiting.delete(this.wait.retry);
    this.wait = undefined;
  }
}
