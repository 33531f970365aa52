// Sends bodies to a server on loopback, and measures the server by its own CPU time.
import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';

const TICKS_PER_SECOND = 100;

/** User and system time of all of a process's threads. */
function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
}

function post(url, body, agent) {
  return new Promise((resolve, reject) => {
    const headers = { 'content-type': 'application/json', 'content-length': body.length };
    request(url, { method: 'POST', headers, agent }, (res) => {
      if (res.statusCode === 200) res.resume().on('end', resolve);
      else reject(new Error(`${url} answered ${res.statusCode}.`));
    })
      .on('error', reject)
      .end(body);
  });
}

/**
 * Requests for each second of the server's CPU time. `round()` gives some bodies, and a round
 * that has begun is finished, so that a conversation counts with all its turns.
 */
export async function rateOf({ url, pid }, path, { round, connections = 1 }, seconds) {
  const agent = new Agent({ keepAlive: true });
  const before = cpuSeconds(pid);
  const deadline = performance.now() + 1000 * seconds;
  let requests = 0;
  async function send() {
    do {
      for (const body of round()) {
        await post(url + path, body, agent);
        requests++;
      }
    } while (performance.now() < deadline);
  }
  await Promise.all(Array.from({ length: connections }, send));
  agent.destroy();
  return requests / (cpuSeconds(pid) - before);
}
