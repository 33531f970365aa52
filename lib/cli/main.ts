#!/usr/bin/env node
import { report } from './failure';
import { run } from './program';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has all that it wants.
  if (error.code === 'EPIPE') process.exit();
  report(error);
});

run(process.argv.slice(2)).catch(report);
