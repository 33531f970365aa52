import { APIS } from '../../models/method-options';
import { written } from '../answers';
import { OPENAI_ERROR } from '../error-shapes';
import type { ServedRoute } from '../route';

/** What the page asks about its input, one route for each API. They are the page's own, so OpenAPI leaves them out. */
export const INSPECT_ROUTES = (['chat', 'completions', 'messages', 'responses'] as const).map(
  (name): Omit<ServedRoute, 'operation'> => ({
    method: 'post',
    path: `/playground/inspect/${name}`,
    errors: OPENAI_ERROR,
    answer: written('inspect', APIS[name]),
  }),
);
