/**
 * Makes V8 keep an object's properties in a table, by deleting one of them and putting it back.
 *
 * Express swaps the prototypes of a request and its response. From then on each has a hidden class of its own, so every
 * property that Node or we read from it is first looked up the slow way. With tables, a small request takes a fifth less.
 */
export function stabilizeShape<Holder extends object>(holder: Holder, key: keyof Holder) {
  if (!Object.hasOwn(holder, key)) return;
  const value = holder[key];
  if (Reflect.deleteProperty(holder, key)) holder[key] = value;
}
