/** `includes` in linear time (Knuth-Morris-Pratt). V8's own is quadratic when both strings are long and repetitive. */
export function contains(text: string, pattern: string): boolean {
  const borders = new Uint32Array(pattern.length);
  const extend = (matched: number, code: number) => {
    let length = matched;
    while (length > 0 && pattern.charCodeAt(length) !== code) length = borders[length - 1];
    return pattern.charCodeAt(length) === code ? length + 1 : 0;
  };
  for (let at = 1; at < pattern.length; at++) borders[at] = extend(borders[at - 1], pattern.charCodeAt(at));

  let matched = 0;
  for (let at = 0; at < text.length && matched < pattern.length; at++) matched = extend(matched, text.charCodeAt(at));
  return matched === pattern.length;
}
