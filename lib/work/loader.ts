import { prepareTokenizer } from '../tokenizer';
import { capture } from './outcome';

/** The entry of the threads that load. It imports nothing but the tokenizer, so that they start quickly. */
export default (file: Uint8Array) => capture(() => prepareTokenizer(file));
