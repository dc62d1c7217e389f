// What a pass changed. Values are numbered afresh each time the IR is printed, so lines are compared
// without those numbers, and with their places in the source, which makes most of them unique.
// Equal lines are paired in order, and the longest run of pairs that do not cross is what stayed.
'use strict';

function comparisonKey(line) {
  const text = line.text.replace(/%\d+/g, '%').replace(/([A-Za-z_])\.\d+\b/g, '$1');
  return `${line.owner}|${line.origin}|${line.column}|${text}`;
}

// Each line of `after` may pair with any of its first few equals in `before` that lie near its own
// rank among them. They are listed backwards, so that an increasing run takes at most one.
function candidatePairs(before, after) {
  const WINDOW = 8;
  const places = new Map();
  before.forEach((line, index) => {
    const key = comparisonKey(line);
    if (!places.has(key)) places.set(key, { indices: [], met: 0 });
    places.get(key).indices.push(index);
  });
  return after.flatMap((line, index) => {
    const equals = places.get(comparisonKey(line));
    if (!equals) return [];
    const rank = Math.min(equals.met++, equals.indices.length - 1);
    const near = equals.indices.slice(Math.max(0, rank - WINDOW), rank + WINDOW + 1);
    return near.reverse().map((from) => ({ from, to: index }));
  });
}

// Patience sorting: ends[n] is the pair with the least `from` that ends a run of n + 1.
function longestRun(pairs) {
  const ends = [];
  for (const pair of pairs) {
    let low = 0;
    for (let high = ends.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (ends[middle].from < pair.from) low = middle + 1;
      else high = middle;
    }
    if (ends[low]?.from !== pair.from) ends[low] = { ...pair, previous: ends[low - 1] };
  }
  const run = [];
  for (let pair = ends.at(-1); pair; pair = pair.previous) run.push(pair);
  return run.reverse();
}

// The lines of `after`, with those that only `before` has in their places. `change` tells which.
function compareLines(before, after) {
  const merged = [];
  let from = 0;
  let to = 0;
  const end = { from: before.length, to: after.length };
  for (const pair of [...longestRun(candidatePairs(before, after)), end]) {
    while (from < pair.from) merged.push({ ...before[from++], change: 'removed' });
    while (to < pair.to) merged.push({ ...after[to++], change: 'added' });
    if (pair !== end) merged.push(after[to]);
    from++;
    to++;
  }
  return merged;
}
