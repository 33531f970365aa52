import express from 'express';
import { tokenizeRouter } from '../../lib';
import { postBytes, useServers } from '../support/servers';
import { openModel, RECORDED } from './support';

const serve = useServers();

/** Bytes as their text, and a run of any other id as «id*count». */
function spell(ids, firstByte) {
  const runs = [];
  for (const id of ids) {
    if (runs.at(-1)?.id === id) runs.at(-1).count++;
    else runs.push({ id, count: 1 });
  }
  const isByte = (id) => id >= firstByte && id < firstByte + 256;
  const bytes = ({ id, count }) => (isByte(id) ? Buffer.alloc(count, id - firstByte) : Buffer.from(`«${id}*${count}»`));
  return Buffer.concat(runs.map(bytes)).toString();
}

const rangeOf = ({ offset, length, is_embed }) => [offset, length, is_embed?.filter(Boolean).length ?? null];

describe.each(RECORDED.models.map((model) => [model.name, model]))('%s', (name, { special, cases }) => {
  let url;
  beforeAll(async () => {
    const model = await openModel(name);
    url = await serve(
      express().use(tokenizeRouter({ resolver: () => model, render: true, fallthrough: false, workers: 0 })),
    );
  });

  test.each(cases.map((sample, index) => [index, sample.api, sample]))(
    'case %d, on %s, as vLLM',
    async (_, api, sample) => {
      const { status, body } = await postBytes(`${url}/v1/${api}/render`, `{"model":"m",${sample.body.slice(1)}`);
      if (sample.refusal) return expect(status).toBe(400);
      expect(body.error).toBeUndefined();
      expect(spell(body.token_ids, special ? 0 : 100)).toBe(sample.prompt);
      if ('pictures' in sample)
        expect(body.features?.mm_placeholders.image.map(rangeOf) ?? null).toEqual(sample.pictures);
    },
  );
});
