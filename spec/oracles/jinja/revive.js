/** A reviver for JSON.parse that restores what `tagged` in oracle.py marks. */
module.exports = (Float) => (_key, value) => {
  if (value?.$float) return new Float(Number(value.$float));
  if (value?.$int) return BigInt(value.$int);
  return value?.$map ? new Map(value.$map) : value;
};
