import { posix } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import type { Request } from 'express';
import type { ApiName } from '../../models/method-options';
import { GUARDED_ROUTES } from '../routes';

/** The path as the most lenient upstream would read it, so that no other spelling slips past. */
const plainPath = ({ baseUrl = '', url, path = url.split('?')[0] }: Request) =>
  posix
    .normalize(percentDecode(baseUrl + path).replaceAll('\\', '/'))
    .toLowerCase()
    .replace(/\/$/, '');

export function guardedRoute(req: Request, api: ApiName | undefined) {
  if (req.method !== 'POST') return undefined;
  if (api) return GUARDED_ROUTES.find((route) => route.api === api);
  const path = plainPath(req);
  return GUARDED_ROUTES.find(({ ending }) => ending.test(path));
}
