module.exports = {
  roots: ['spec'],
  testMatch: ['**/*.spec.ts'],
  transform: { '\\.ts$': 'ts-jest' },
  // Jest does not transform what worker threads run, so they run the build.
  moduleNameMapper: { '^\\./entry-file$': '<rootDir>/dist/lib/work/entry-file.js' },
  testTimeout: 60_000,
};
