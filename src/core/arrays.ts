/** A copy with twice the room, for an array that has filled up. */
export function doubled<T extends Int32Array | Uint16Array | Float64Array>(full: T): T {
  const larger = new (full.constructor as new (length: number) => T)(2 * full.length);
  larger.set(full);
  return larger;
}
