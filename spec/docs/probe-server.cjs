// Preloaded into an example. Its server takes a free port, prints the status of PROBE_PATH, and stops.
const { Server } = require('node:net');

const { listen } = Server.prototype;
Server.prototype.listen = function listenOnce() {
  return listen.call(this, 0, '127.0.0.1', async () => {
    const { PROBE_PATH } = process.env;
    if (PROBE_PATH)
      console.log(`status ${(await fetch(`http://127.0.0.1:${this.address().port}${PROBE_PATH}`)).status}`);
    this.close().closeAllConnections();
  });
};
