import type { ModelFiles } from '../files';
import { prepareTokenizer } from '../tokenizer/prepare';
import { capture } from './outcome';

/** The entry of the threads that load. It imports nothing but the tokenizer, so that they start quickly. */
export default (files: ModelFiles) => capture(() => prepareTokenizer(files));
