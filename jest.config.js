module.exports = {
  roots: ['spec'],
  testMatch: ['**/*.spec.ts'],
  transform: { '\\.ts$': 'ts-jest', 'image-meta/.*\\.mjs$': './spec/support/to-commonjs.js' },
  transformIgnorePatterns: ['/node_modules/(?!image-meta/)'],
  // Jest does not transform what worker threads run, so they run the build.
  moduleNameMapper: { '/entry-file$': '<rootDir>/dist/lib/threads/entry-file.js' },
  globalSetup: './spec/support/build-if-stale.js',
  testTimeout: 60_000,
};
