const ES_MODULES = [
  'commander',
  'fast-check',
  'http-proxy-middleware',
  'httpxy',
  'image-meta',
  'is-plain-obj',
  'pure-rand',
].join('|');

module.exports = {
  roots: ['spec'],
  testMatch: ['**/*.spec.ts'],
  transform: { '\\.(ts|m?js)$': './spec/support/to-commonjs.js' },
  transformIgnorePatterns: [`/node_modules/(?!(${ES_MODULES})/)`, '<rootDir>/dist/'],
  // Jest does not transform what worker threads run, so they run the build.
  moduleNameMapper: { '/entry-file$': '<rootDir>/dist/lib/threads/entry-file.js' },
  globalSetup: './spec/support/build-if-stale.js',
  testTimeout: 60_000,
};
