// vLLM settles some points of its Anthropic conversion by trying the model's template on a tiny chat.
import { TokenizeError } from '../../errors';
import { PythonError } from '../../python/errors';

export const PROBE = { steps: 1_000_000, output: 1_000_000 };

/** Undefined if the template refuses. */
export function attempt(render: () => string): string | undefined {
  try {
    return render();
  } catch (error) {
    if (error instanceof PythonError || error instanceof TokenizeError) return undefined;
    throw error;
  }
}
