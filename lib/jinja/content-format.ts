import { type Expression, forEachChild, type Node, type NodeOf, type Statement } from './syntax/tree';

/** The expression under any filters, tests and slices. */
function unwrap(node: Expression): Expression {
  if (node.type === 'filter' || node.type === 'test') return unwrap(node.operand);
  return node.type === 'slice' ? unwrap(node.object) : node;
}

/** `name` or `name.field`, and empty for anything else. */
function pathOf(node: Expression): string {
  if (node.type === 'attribute' && node.object.type === 'name') return `${node.object.name}.${node.name}`;
  return node.type === 'name' ? node.name : '';
}

function* assignmentsOf({ target, value }: NodeOf<'set'>): Generator<[path: string, value: Expression]> {
  if (target.type === 'field') yield [`${pathOf(target.namespace)}.${target.name}`, value];
  if (target.type !== 'store') return;
  yield [target.name, value];
  if (value.type !== 'call' || pathOf(value.callee) !== 'namespace') return;
  for (const keyword of value.args.keywords) yield [`${target.name}.${keyword.name}`, keyword.value];
}

function aliasesOfMessages(nodes: Node[]): Set<string> {
  const assignments = nodes.flatMap((node) => (node.type === 'set' ? [...assignmentsOf(node)] : []));
  const bySource = new Map<string, string[]>();
  for (const [path, value] of assignments) {
    const source = pathOf(unwrap(value));
    if (!bySource.get(source)?.push(path)) bySource.set(source, [path]);
  }
  const aliases = new Set(['messages']);
  for (const alias of aliases) for (const path of bySource.get(alias) ?? []) aliases.add(path);
  return aliases;
}

function isContentOf(owners: Set<string>, wrapped: Expression): boolean {
  const node = unwrap(wrapped);
  if (node.type === 'attribute') return node.name === 'content' && owners.has(pathOf(node.object));
  return (
    node.type === 'item' &&
    node.key.type === 'literal' &&
    node.key.value === 'content' &&
    owners.has(pathOf(node.object))
  );
}

/** The arguments that receive a message's content, as `macro(position` and `macro(keyword`. */
function contentArguments(nodes: Node[], owners: Set<string>): Set<string> {
  const found = new Set<string>();
  for (const node of nodes) {
    if (node.type !== 'call' || node.callee.type !== 'name') continue;
    const { positional, keywords } = node.args;
    for (const [key, value] of [
      ...positional.entries(),
      ...keywords.map(({ name, value }) => [name, value] as const),
    ]) {
      if (isContentOf(owners, value)) found.add(`${node.callee.name}(${key}`);
    }
  }
  return found;
}

/** vLLM's detection of the content format. It gives up, and sends strings, on a loop that unpacks its items. */
export function loopsOverContent(statements: Statement[]): boolean {
  const nodes: Node[] = [];
  const collect = (node: Node) => {
    nodes.push(node);
    forEachChild(node, collect);
  };
  statements.forEach(collect);

  const aliases = aliasesOfMessages(nodes);
  const owners = new Set<string>();
  for (const node of nodes) {
    if (node.type !== 'for' || !aliases.has(pathOf(unwrap(node.items)))) continue;
    if (node.target.type !== 'store') return false;
    owners.add(node.target.name);
  }

  const fed = contentArguments(nodes, owners);
  const outsideMacros = new Set(['content']);
  let first: NodeOf<'for'> | undefined;
  const search = (node: Node, holders: Set<string>) => {
    let inner = holders;
    if (node.type === 'for' && (isContentOf(owners, node.items) || holders.has(pathOf(node.items)))) first ??= node;
    if (node.type === 'macro') {
      const names = node.routine.parameters
        .map(({ name }) => name)
        .filter((name, position) => fed.has(`${node.name}(${position}`) || fed.has(`${node.name}(${name}`));
      if (names.length > 0 || holders === outsideMacros) inner = new Set(names);
    }
    forEachChild(node, (child) => search(child, inner));
  };
  for (const statement of statements) search(statement, outsideMacros);
  return first?.target.type === 'store';
}
