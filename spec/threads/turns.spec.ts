import { DEFAULT_LIMITS } from '../../lib/limits';
import { hostBudget } from '../../lib/threads/host-budget';
import { waitForTurn } from '../../lib/threads/turns';

/** The names of jobs that each take some whole turns, in the order that they end. */
async function endings(jobs) {
  const ended = [];
  const run = async ([name, turns]) => {
    await waitForTurn();
    const budget = hostBudget({ limits: DEFAULT_LIMITS }, true);
    for (let turn = 1; turn <= turns; turn++) {
      budget.spend(300_000);
      if (turn < turns) await budget.pause();
    }
    ended.push(name);
  };
  hostBudget({ limits: DEFAULT_LIMITS }, true).spend(300_000);
  await Promise.all(Object.entries(jobs).map(run));
  return ended;
}

it('finishes a job of a few turns before the next begins', async () => {
  expect(await endings({ begun: 3, next: 1 })).toEqual(['begun', 'next']);
});

it('lets others pass a long job', async () => {
  expect(await endings({ long: 10, next: 1 })).toEqual(['next', 'long']);
});
