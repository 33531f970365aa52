import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

export interface HubSettings {
  endpoint: string;
  token: string;
  /** Whether `token` is empty because the environment forbids sending one. */
  withholdsToken: boolean;
  proxies: { httpProxy: string; httpsProxy: string; noProxy: string };
  cacheFolder: string;
  offline: boolean;
  metadataTimeoutMs: number;
  downloadTimeoutMs: number;
}

const DEFAULT_TIMEOUT_SECONDS = 10;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const milliseconds = (seconds: string | undefined) =>
  Math.min((Number(seconds) > 0 ? Number(seconds) : DEFAULT_TIMEOUT_SECONDS) * 1000, LONGEST_TIMER_MS);

const isOn = (value = '') => /^(1|on|yes|true)$/i.test(value);

// No shell expands a tilde or a variable in an .env file or a pod's manifest, but Python does.
const expand = (path: string) =>
  path.replace(/^~(?=$|[/\\])/, homedir).replace(/\$(\w+)|\$\{(\w+)\}|%(\w+)%/g, (whole, bare, braced, windows) => {
    if (windows && process.platform !== 'win32') return whole;
    return process.env[bare ?? braced ?? windows] ?? whole;
  });

const inEitherCase = (name: string) => process.env[name.toLowerCase()] ?? process.env[name] ?? '';

function proxyIn(name: string) {
  const address = inEitherCase(name) || inEitherCase('ALL_PROXY');
  return !address || address.includes('://') ? address : `http://${address}`;
}

/** The variables of Python's huggingface_hub, with its defaults. */
export async function readHubSettings(): Promise<HubSettings> {
  const { env } = process;
  const home = env.HF_HOME || join(env.XDG_CACHE_HOME || '~/.cache', 'huggingface');
  const tokenFile = expand(env.HF_TOKEN_PATH || join(home, 'token'));
  const token = env.HF_TOKEN || env.HUGGING_FACE_HUB_TOKEN || (await readFile(tokenFile, 'utf8').catch(() => ''));
  const withholdsToken = isOn(env.HF_HUB_DISABLE_IMPLICIT_TOKEN);
  return {
    endpoint: (env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, ''),
    token: withholdsToken ? '' : token.replace(/\s/g, ''),
    withholdsToken,
    proxies: {
      httpProxy: proxyIn('HTTP_PROXY'),
      httpsProxy: proxyIn('HTTPS_PROXY'),
      noProxy: inEitherCase('NO_PROXY'),
    },
    cacheFolder: expand(env.HF_HUB_CACHE || env.HUGGINGFACE_HUB_CACHE || join(home, 'hub')),
    offline: isOn(env.HF_HUB_OFFLINE || env.TRANSFORMERS_OFFLINE),
    metadataTimeoutMs: milliseconds(env.HF_HUB_ETAG_TIMEOUT),
    downloadTimeoutMs: milliseconds(env.HF_HUB_DOWNLOAD_TIMEOUT),
  };
}
