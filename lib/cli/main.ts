#!/usr/bin/env node
import { report } from './failure';
import { endForOutput, output } from './output';
import { run } from './program';

process.stdout.on('error', endForOutput);

run(process.argv.slice(2))
  .then(() => output.flush())
  .catch(report);
