import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

export interface HubSettings {
  endpoint: string;
  token: string;
  cacheFolder: string;
  offline: boolean;
  metadataTimeoutMs: number;
  downloadTimeoutMs: number;
}

const DEFAULT_TIMEOUT_SECONDS = 10;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const milliseconds = (seconds: string | undefined) =>
  Math.min((Number(seconds) > 0 ? Number(seconds) : DEFAULT_TIMEOUT_SECONDS) * 1000, LONGEST_TIMER_MS);

// No shell expands the tilde in a Dockerfile or an .env file, but Python does.
const expandHome = (path: string) => path.replace(/^~(?=$|[/\\])/, homedir);

/** The variables of Python's huggingface_hub, with its defaults. */
export async function readHubSettings(): Promise<HubSettings> {
  const { env } = process;
  const home = env.HF_HOME || join(env.XDG_CACHE_HOME || '~/.cache', 'huggingface');
  const tokenFile = expandHome(env.HF_TOKEN_PATH || join(home, 'token'));
  const token = env.HF_TOKEN || env.HUGGING_FACE_HUB_TOKEN || (await readFile(tokenFile, 'utf8').catch(() => ''));
  return {
    endpoint: (env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, ''),
    token: token.replace(/\s/g, ''),
    cacheFolder: expandHome(env.HF_HUB_CACHE || env.HUGGINGFACE_HUB_CACHE || join(home, 'hub')),
    offline: /^(1|on|yes|true)$/i.test(env.HF_HUB_OFFLINE || env.TRANSFORMERS_OFFLINE || ''),
    metadataTimeoutMs: milliseconds(env.HF_HUB_ETAG_TIMEOUT),
    downloadTimeoutMs: milliseconds(env.HF_HUB_DOWNLOAD_TIMEOUT),
  };
}
