module.exports = {
  roots: ['spec'],
  testMatch: ['**/*.spec.ts'],
  transform: { '\\.ts$': 'ts-jest' },
  testTimeout: 60_000,
};
