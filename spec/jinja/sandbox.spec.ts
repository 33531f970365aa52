import { BudgetError, compileTemplate, Float, PythonError } from '../../lib/jinja';
import { dumps } from '../../lib/python/json-dumps';

const BUDGET = { steps: 1_000_000, output: 100_000 };
const render = (source, variables = {}, budget = BUDGET) => compileTemplate(source).render(variables, budget);

describe('a template', () => {
  const values = ["'a'", '[]', '{}', 'given', 'namespace()', 'range', "'a'.upper", 'none', '(1, 2)', 'cycler(1)'];
  const names = ['constructor', '__proto__', 'prototype', 'toString', 'length', 'call', 'typeName', '__class__'];

  it.each(values)('finds nothing of JavaScript on %s', (value) => {
    const looks = names.flatMap((name) => [
      `(${value}).${name}`,
      `(${value})['${name}']`,
      `(${value})|attr('${name}')`,
    ]);
    expect(looks.filter((look) => render(`{{ (${look}) is defined }}`, { given: { a: 1 } }) !== 'False')).toEqual([]);
  });

  it.each([...names, 'process', 'globalThis', 'require'])('has no variable, filter or test named %s', (name) => {
    expect(render(`{{ ${name} is defined }}`)).toBe('False');
    expect(() => render(`{{ 1|${name} }}`)).toThrow(PythonError);
    expect(() => render(`{{ [1]|select('${name}')|list }}`)).toThrow(PythonError);
  });

  it('keeps a key named __proto__ as data', () => {
    const source = "{% set d = dict(__proto__={'a': 1}) %}{{ d.a is defined }} {{ d }}";
    expect(render(source)).toBe("False {'__proto__': {'a': 1}}");
  });

  it.each([
    ["{% include 'other' %}", "the 'include' tag"],
    ["{{ 'a'.encode() }}", 'bytes'],
    ['{{ [1]|select }}', 'printing a generator'],
  ])('names what %s needs and the engine lacks', (source, feature) => {
    expect(() => render(source)).toThrow(`Unsupported template feature: ${feature}`);
  });
});

describe('the budget', () => {
  const doubling = (start, twice) =>
    `{% set ns = namespace(v=${start}) %}{% for _ in range(64) %}{% set ns.v = ${twice} %}{% endfor %}`;

  it.each([
    ['nested loops', '{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}'],
    ['a branching macro', '{% macro m(n) %}{{ m(n - 1) ~ m(n - 1) if n }}{% endmacro %}{{ m(60) }}'],
    ['long output', '{% for a in range(99999) %}ab{% endfor %}'],
    ['a repeated string', "{{ 'a' * 10 ** 9 }}"],
    ['a repeated list', '{{ ([1] * 10 ** 9)|length }}'],
    ['wide padding', "{{ '%999999999s' % 'a' }}"],
    ['a wide indent', '{{ [1]|tojson(indent=10 ** 9) }}'],
    ['a doubling string', doubling("'a'", 'ns.v ~ ns.v')],
    ['a squared integer', doubling('3', 'ns.v * ns.v')],
    ['printing shared lists', `${doubling('[]', '[ns.v, ns.v]')}{{ ns.v }}`],
    ['hashing shared tuples', `${doubling('()', '(ns.v, ns.v)')}{{ {ns.v: 1}|length }}`],
  ])('stops %s', (_, source) => expect(() => render(source)).toThrow(BudgetError));

  it('charges a filter for its subject, though the filter itself charges nothing', () => {
    const budget = { ...BUDGET, steps: 10_000 };
    const source = '{% for _ in range(100) %}{{ given is float }}{% endfor %}';
    expect(render(source, { given: [1] }, budget)).toBe('False'.repeat(100));
    expect(() => render(source, { given: Array(1000).fill(1) }, budget)).toThrow(BudgetError);
  });

  it('does not outlast its render', () => {
    expect(() => render('{{ a }}', { a: 'abc' }, { ...BUDGET, output: 2 })).toThrow(BudgetError);
    expect(dumps({ a: [new Float(1), 'é'] })).toBe('{"a": [1.0, "\\u00e9"]}');
  });

  it('stops a template that keeps what it allocates', () => {
    const hoard =
      '{% set ns = namespace(v=[]) %}{% for _ in range(99999) %}{% set ns.v = [ns.v, [0] * 99999] %}{% endfor %}';
    expect(() => render(hoard, {}, { ...BUDGET, steps: 1e9 })).toThrow('bytes of memory');
  });

  it.each([
    ['endless recursion', '{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}'],
    ['deep nesting', `{{ ${'('.repeat(20_000)}1${')'.repeat(20_000)} }}`],
    ['a huge power', '{{ 9 ** (9 ** 9) }}'],
    ['a huge source', 'a'.repeat(200_000)],
  ])('refuses %s', (_, source) => expect(() => render(source, {}, { ...BUDGET, output: 1e6 })).toThrow(PythonError));

  it('starts afresh after a render that it stopped', () => {
    const template = compileTemplate('{% for a in range(n) %}.{% endfor %}');
    const budget = { steps: 1000, output: 1000 };
    expect(() => template.render({ n: 5000 }, budget)).toThrow(BudgetError);
    expect(template.render({ n: 3 }, budget)).toBe('...');
  });
});
