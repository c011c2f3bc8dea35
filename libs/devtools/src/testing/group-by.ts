// This library runs in Chrome, which has `Map.groupBy`. Its tests run on Node 20, which has not.
Map.groupBy ??= (items, keyOf) => {
  const groups = new Map();
  [...items].forEach((item, index) =>
    groups.set(keyOf(item, index), [...(groups.get(keyOf(item, index)) ?? []), item]),
  );
  return groups;
};
