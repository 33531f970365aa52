import type { Automaton } from '../tables/automaton';

const SHARES = 16;
/** A state and a column make an index of this many bits, and so do two bytes. */
const SHARE_BITS = 16;
const LENGTH = SHARES << SHARE_BITS;

/**
 * The tables for ASCII of the automata that this thread has used last, each in its share. V8 takes these arrays for
 * constants. With each model's own arrays, a second model made splitting take 1.8 times as long.
 */
export const residentSteps = {
  pairs: new Uint16Array(LENGTH),
  double: new Uint16Array(LENGTH),
};

/** Counts the claims on a share. Each lasts for the next SHARES claims. */
let claims = 0;

/** One automaton's place in `residentSteps`. */
export class Residence {
  private claim = -SHARES - 1;
  private start = 0;

  constructor(private readonly automaton: Automaton) {}

  /** Copies the tables in unless they are still there, and gives the index at which they start. */
  enter() {
    if (claims - this.claim <= SHARES) return this.start;
    this.claim = claims++;
    this.start = (this.claim % SHARES) << SHARE_BITS;
    residentSteps.pairs.set(this.automaton.pairs, this.start);
    residentSteps.double.set(this.automaton.double, this.start);
    return this.start;
  }
}
