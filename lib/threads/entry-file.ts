import { join } from 'node:path';

/** A module of its own so that specs, which run the sources, can point it at the build. */
export const entryFile = (name: 'worker' | 'loader' | 'general/child') => join(__dirname, `${name}.js`);
