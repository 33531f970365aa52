import { Queue } from './queue';

/** Lets so much work run at once, and the rest wait in order. */
export class Gate {
  private readonly waiting = new Queue<{ places: number; enter(): void }>();

  constructor(private free: number) {}

  async pass<T>(work: () => Promise<T>, places = 1) {
    if (!this.waiting.peek() && places <= this.free) this.free -= places;
    else await new Promise<void>((enter) => this.waiting.push({ places, enter }));
    try {
      return await work();
    } finally {
      this.free += places;
      for (let next = this.waiting.peek(); next && next.places <= this.free; next = this.waiting.peek()) {
        this.free -= next.places;
        this.waiting.shift()?.enter();
      }
    }
  }
}
