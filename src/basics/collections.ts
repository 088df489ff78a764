/** The value under the key, which is made and stored if there is none yet. */
export function cached<K, V>(
  map: Pick<Map<K, V>, "get"> & { set(key: K, value: V): unknown },
  key: K,
  make: () => V,
): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}

/** The items that have each key, in order. `Map.groupBy` needs Node 21. */
export function groupBy<K, T>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** How often each item occurs, in order of first appearance. */
export function countsOf<T>(items: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** Numbers the distinct keys from 0, in order of first appearance, and gives the number of each key. */
export function numbered<K>(keys: ArrayLike<K>): { numbers: Int32Array; distinct: K[] } {
  const known = new Map<K, number>();
  const numbers = new Int32Array(keys.length).map(
    (_, i) => known.get(keys[i]) ?? known.set(keys[i], known.size).size - 1,
  );
  return { numbers, distinct: [...known.keys()] };
}
