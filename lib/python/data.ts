/** A Python float that a JavaScript number would mistake for an int, such as `1.0`. */
export class Float {
  constructor(readonly value: number) {}
}

/**
 * What `json.loads` gives, and a template is given. A whole `number` is an int and any other is a float. A plain object is a dict of its own
 * keys; a `Map` is a dict whose order an object would lose.
 */
export type Data =
  | null
  | boolean
  | number
  | bigint
  | Float
  | string
  | readonly Data[]
  | ReadonlyMap<string, Data>
  | { readonly [key: string]: Data };

export type DataDict = ReadonlyMap<string, Data> | { readonly [key: string]: Data };

export const isDataDict = (value: Data | undefined): value is DataDict =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Float);

export const toMap = (dict: DataDict): ReadonlyMap<string, Data> =>
  dict instanceof Map ? dict : new Map(Object.entries(dict));
