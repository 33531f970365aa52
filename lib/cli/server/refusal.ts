import type { Response } from 'express';

/** Errors of the standalone server alone. The router sends the others. */
export const REFUSALS = { invalid_api_key: 401, not_found: 404 } as const;

export function refuse(res: Response, code: keyof typeof REFUSALS, message: string) {
  res.status(REFUSALS[code]).json({ error: { message, type: 'invalid_request_error', param: null, code } });
}
