// Usage: npm run stress [-- SECTION...]. Everything runs on loopback and stops by itself. See docs/operation.md.
import { runSections } from './support.mjs';

await runSections({
  stalls: './stress/stalls.mjs',
  scaling: './stress/scaling.mjs',
  fuzz: './stress/fuzz.mjs',
  crowd: './stress/crowd.mjs',
  general: './stress/general.mjs',
  recovery: './stress/recovery.mjs',
  soak: './stress/soak.mjs',
});
