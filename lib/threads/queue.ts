interface Link<T> {
  item: T;
  next?: Link<T>;
}

/** First in, first out. `Array.shift` takes linear time once an array is large. */
export class Queue<T> {
  private first?: Link<T>;
  private last?: Link<T>;

  push(item: T) {
    const link = { item };
    if (this.first && this.last) this.last.next = link;
    else this.first = link;
    this.last = link;
  }

  /** Puts an item before all others. */
  unshift(item: T) {
    this.first = { item, next: this.first };
    this.last ??= this.first;
  }

  peek() {
    return this.first?.item;
  }

  shift() {
    const link = this.first;
    this.first = link?.next;
    if (!this.first) this.last = undefined;
    return link?.item;
  }
}
