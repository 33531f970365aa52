import { charge } from '../../python/meter';
import { concat } from '../../python/strings';
import type { Value } from '../../python/values';
import { forEachChild, type Node } from '../syntax/tree';

/** A slot that holds `undefined` has not been assigned. */
type Slots = (Value | undefined)[];
export type Reader = (frame: Frame) => Value | undefined;

export class Output {
  text = '';

  /** `writes` collects each text apart. */
  constructor(private readonly writes?: string[]) {}

  /** `parts` join to `text`. */
  write(text: string, parts?: string[]): void {
    const { writes } = this;
    this.text = concat(this.text, text);
    if (writes && parts) for (const part of parts) writes.push(part);
    else writes?.push(text);
  }
}

/** The variables of one scope while it runs. */
export class Frame {
  readonly parent: Frame;

  constructor(
    readonly slots: Slots,
    /** What the caller and the globals provide, in the order of `Scope.inputs`. */
    readonly inputs: Slots,
    readonly output: Output,
    parent?: Frame,
  ) {
    this.parent = parent ?? this;
  }
}

/**
 * Jinja2 decides at compile time what each name means. A scope has its own copy of every name that it assigns, which
 * starts with the enclosing scope's value, or else with the caller's unless its first mention is a sure assignment.
 */
export class Scope {
  /** Every name that is looked up among the caller's variables, with its position. */
  readonly inputs: Map<string, number>;
  /** How many reads of a variable have been compiled in this scope. */
  reads = 0;
  private readonly mentioned = new Set<string>();
  private readonly slots = new Map<string, number>();
  private readonly initializers: { slot: number; read?: Reader }[] = [];
  private entryCost = 1;

  constructor(
    private readonly parent: Scope | undefined,
    parameters: string[],
    nodes: Node[],
  ) {
    this.inputs = parent?.inputs ?? new Map();
    for (const name of parameters) this.addSlot(name);
    for (const node of nodes) this.analyze(node, false);
  }

  slotOf(name: string): number {
    return this.slots.get(name) ?? this.addSlot(name);
  }

  /** Also reports the steps that a read takes, and the slot if it is in this scope's own frame. */
  reader(name: string, hops = 0): [read: Reader, cost: number, ownSlot?: number] {
    const slot = this.slots.get(name);
    if (slot === undefined) return this.outerReader(name, hops);
    if (hops === 0) return [(frame) => frame.slots[slot], 0, slot];
    if (hops === 1) return [(frame) => frame.parent.slots[slot], 0];
    const read: Reader = (frame) => {
      let owner = frame;
      for (let hop = 0; hop < hops; hop++) owner = owner.parent;
      return owner.slots[slot];
    };
    return [read, hops >> 3];
  }

  /** A frame that is yet to be entered. */
  open(parent: Frame, output = parent.output): Frame {
    charge(2 + (this.slots.size >> 2));
    return new Frame(new Array(this.slots.size), parent.inputs, output, parent);
  }

  /** Gives every variable but the parameters its starting value. A loop does so again for each item. */
  enter(frame: Frame): Frame {
    charge(this.entryCost);
    for (const { slot, read } of this.initializers) frame.slots[slot] = read?.(frame);
    return frame;
  }

  private outerReader(name: string, hops: number): ReturnType<Scope['reader']> {
    if (this.parent) return this.parent.reader(name, hops + 1);
    const position = this.inputPosition(name);
    return [(frame) => frame.inputs[position], 0];
  }

  private inputPosition(name: string): number {
    return this.inputs.getOrInsert(name, this.inputs.size);
  }

  private addSlot(name: string): number {
    this.mentioned.add(name);
    return this.slots.getOrInsert(name, this.slots.size);
  }

  private knows(name: string): boolean {
    return this.mentioned.has(name) || (this.parent?.knows(name) ?? false);
  }

  private store(name: string, conditional: boolean): void {
    if (this.slots.has(name)) return;
    const [read, cost] = conditional || this.knows(name) ? this.outerReader(name, 0) : [undefined, 0];
    this.initializers.push({ slot: this.addSlot(name), read });
    this.entryCost += 1 + cost;
  }

  /** Visits what runs in this scope, and leaves the bodies that have their own. */
  private analyze(node: Node, conditional: boolean): void {
    const visit = (child: Node) => this.analyze(child, conditional || node.type === 'if');
    if (node.type === 'name') this.mentioned.add(node.name);
    else if (node.type === 'store' || node.type === 'macro') this.store(node.name, conditional);
    else if (node.type === 'set') [node.value, node.target].forEach(visit);
    else if (node.type === 'for') visit(node.items);
    else if (node.type === 'with') node.values.forEach(visit);
    else if (node.type === 'capture') visit(node.target ?? node.value);
    else if (node.type !== 'routine') forEachChild(node, visit);
  }
}
