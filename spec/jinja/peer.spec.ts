// Why the template engine is ours: each difference that docs/templates.md names, beside Jinja2's answer.
import { Template } from '@huggingface/jinja';
import { compileTemplate } from '../../lib/jinja';
import recorded from './fixtures/peer-differences.json';

function peer(source) {
  try {
    return new Template(source).render({});
  } catch {
    return null;
  }
}

it.each(recorded)('renders $source as Jinja2 does, where @huggingface/jinja $fault', ({ source, text, fault }) => {
  expect(compileTemplate(source).render({}, { steps: 1000, output: 1000 })).toBe(text);
  expect(peer(source)).not.toBe(text);
  expect(peer(source) === null ? 'fails' : 'misreads').toBe(fault);
});
