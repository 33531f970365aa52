// A resolver that gives each tenant its own models, loaded on first use from the host's own store.
const { LRUCache } = require('lru-cache');
const { createModel } = require('tokenize-router');

/**
 * `findFiles(tenant, name)` resolves to a model's files by name, or to undefined. The name comes from the request:
 * look it up, and never make a path of it. Authentication, mounted before the router, sets `res.locals.tenant`.
 */
function perTenantResolver(findFiles) {
  // `fetch` makes concurrent first requests share one load, and keeps neither a miss nor a failure.
  const models = new LRUCache({
    max: 16,
    ignoreFetchAbort: true,
    async fetchMethod(key) {
      const files = await findFiles(...JSON.parse(key));
      return files && createModel(files);
    },
  });
  return (name, { req }) => models.fetch(JSON.stringify([req.res.locals.tenant, name ?? 'default']));
}

module.exports = { perTenantResolver };
