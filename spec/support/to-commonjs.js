// Node can require an ES module, but Jest cannot.
const { transformSync } = require('esbuild');

exports.process = (source) => transformSync(source, { format: 'cjs' });
