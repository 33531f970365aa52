import { modelResolver } from '../../lib';
import { modelUnavailable } from '../../lib/errors';
import { LoadingModel } from '../../lib/models/loading-model';
import { DEMO, quietLogger } from '../support/models';

afterEach(() => jest.restoreAllMocks());

it('serves the other models when one fails, and names no path to clients', async () => {
  const logger = quietLogger();
  const resolver = modelResolver({ broken: '/no/such/folder', demo: DEMO }, { logger });
  await expect(resolver.ready).rejects.toThrow(/Model "broken" failed to load/);
  await expect(resolver('broken')).rejects.toMatchObject({
    status: 503,
    message: expect.not.stringContaining('/no/such'),
  });
  expect((await resolver('demo')).maxModelLen).toBe(4096);
  expect(logger.error.mock.calls).toEqual([[expect.stringContaining('/no/such/folder')]]);
});

it('loads once for concurrent first requests', async () => {
  const resolver = modelResolver({ demo: { source: DEMO, aliases: ['other'] } });
  expect(new Set(await Promise.all([resolver('demo'), resolver('other'), resolver()])).size).toBe(1);
});

it('tries again after pauses that double', async () => {
  const now = jest.spyOn(performance, 'now').mockReturnValue(0);
  const load = jest.fn().mockRejectedValue(modelUnavailable('Down.'));
  const loading = new LoadingModel('m', load, () => {});
  const triesAt = async (time) => {
    now.mockReturnValue(time);
    await Promise.allSettled([loading.get(), loading.get()]);
    return load.mock.calls.length;
  };
  for (const [time, tries] of [
    [0, 1],
    [999, 1],
    [1000, 2],
    [2999, 2],
    [3000, 3],
  ])
    expect(await triesAt(time)).toBe(tries);
  load.mockResolvedValue('model');
  expect(await triesAt(7000)).toBe(4);
  expect(loading.get()).toBe('model');
});
