module.exports = {
  roots: ['spec'],
  testMatch: ['**/*.spec.ts'],
  transform: { '\\.ts$': 'ts-jest' },
  // Jest does not transform what worker threads run, so they run the build.
  moduleNameMapper: { '^\\./entry-file$': '<rootDir>/dist/lib/threads/entry-file.js' },
  globalSetup: './spec/support/build-if-stale.js',
  testTimeout: 60_000,
};
