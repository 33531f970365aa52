import { History } from '../../lib/history/history';
import { LIFETIME_MS, Store } from '../../lib/history/store';

const NUMBER = {
  fingerprint: (number) => number,
  isMadeFrom: (kept, number) => kept === number,
  bytesFor: () => 10_000,
};

/** A function that asks for a number, keeps it if the store wants that, and says whether it was there. */
function asker(store, kind = NUMBER) {
  return (number) => {
    const lookup = new History(store, 'client').look(kind, number);
    lookup?.keep?.(number);
    return lookup?.found === number;
  };
}

const range = (start, length) => Array.from({ length }, (_, at) => start + at);

afterEach(() => jest.useRealTimers());

it('keeps nothing that comes only once', () => {
  const store = new Store(1e6);
  const ask = asker(store);
  range(0, 50).forEach(ask);
  expect(store.bytes).toBe(0);
  expect([7, 7].map(ask)).toEqual([false, true]);
});

it('never takes one thing for another with the same fingerprint', () => {
  const store = new Store(1e6);
  const kind = { ...NUMBER, fingerprint: () => 1 };
  [1, 1].forEach(asker(store, kind));
  const look = (number) => new History(store, 'client').look(kind, number);
  expect(look(1)).toEqual({ found: 1 });
  expect(look(2)).not.toHaveProperty('found');
});

it('stays within its limit, serves some of more than fit, and makes room for what is new', () => {
  const store = new Store(500_000);
  const ask = asker(store);
  const hitsAfterRounds = (numbers) =>
    range(0, 6)
      .map(() => numbers.filter(ask).length)
      .at(-1);
  expect(hitsAfterRounds(range(0, 100))).toBeGreaterThan(40);
  expect(hitsAfterRounds(range(1000, 30))).toBeGreaterThan(27);
  expect(store.bytes).toBeLessThanOrEqual(500_000);
});

it('lets go of what is not used, with no further request', () => {
  jest.useFakeTimers();
  const store = new Store(1e6);
  const ask = asker(store);
  [1, 1, 2, 2].forEach(ask);
  jest.advanceTimersByTime(LIFETIME_MS * 0.75);
  expect(ask(1)).toBe(true);
  const both = store.bytes;
  jest.advanceTimersByTime(LIFETIME_MS * 0.5);
  expect(store.bytes).toBe(both / 2);
  jest.advanceTimersByTime(LIFETIME_MS);
  expect([store.bytes, jest.getTimerCount()]).toEqual([0, 0]);
});

it('does not find what has expired through the entry before it', () => {
  jest.useFakeTimers();
  const store = new Store(1e6);
  const request = (numbers) => {
    const history = new History(store, 'client');
    return numbers.map((number) => {
      const lookup = history.look(NUMBER, number);
      lookup?.keep?.(number);
      return lookup?.found;
    });
  };
  expect([1, 2, 3, 4].map(() => request([1, 2])).at(-1)).toEqual([1, 2]);
  jest.advanceTimersByTime(LIFETIME_MS * 0.75);
  request([1]);
  jest.advanceTimersByTime(LIFETIME_MS * 0.5);
  expect(request([1, 2])).toEqual([1, undefined]);
});
