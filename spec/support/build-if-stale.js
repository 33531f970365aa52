const { execSync } = require('node:child_process');
const { readdirSync, statSync } = require('node:fs');
const { join } = require('node:path');

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Worker threads and the command run the build, so it has to be of today's sources. */
module.exports = ({ rootDir }) => {
  const sources = ['lib', 'schemas'].flatMap((folder) =>
    ['', ...readdirSync(join(rootDir, folder), { recursive: true })].map((name) => join(rootDir, folder, name)),
  );
  // The build writes this file last.
  const builtAt = changedAt(join(rootDir, 'dist/openapi.json'));
  if (sources.some((path) => changedAt(path) > builtAt)) execSync('npm run build', { cwd: rootDir, stdio: 'inherit' });
};
