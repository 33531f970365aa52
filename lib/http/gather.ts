import * as timers from 'node:timers/promises';

// Taken now, so that a host's fake timers cannot hold up its requests.
const { setImmediate } = timers;
let gathering: Promise<void> | undefined;

/**
 * Waits until Node has read all that has arrived. Requests that came together then go through each stage together, while
 * its code is in the processor's cache. Under load that saves a twelfth of a small request.
 */
export function gather() {
  gathering ??= setImmediate().then(() => {
    gathering = undefined;
  });
  return gathering;
}
