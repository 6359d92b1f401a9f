import { expect, test } from 'vitest';
import { DynamicTree } from '../../dist/broad/dynamic-tree.js';
import { KeySorter } from '../../dist/broad/sort.js';
import { seeded } from '../support/random.ts';

test('one sorter sorts stably as its input grows, however the keys are spread', () => {
  const random = seeded(1);
  const sorter = new KeySorter();
  const spreads = [random.next, () => random.integer(5), () => 2 ** random.between(-300, 300)];
  for (const length of [...Array(120).keys(), 40_000]) {
    const keys = Array.from({ length }, spreads[length % 3]);
    sorter.reserve(length);
    sorter.keys.set(keys);
    sorter.items.set([...keys.keys()]);
    sorter.sort(0, length);
    expect(sorter.items.subarray(0, length).join()).toBe([...keys.keys()].sort((a, b) => keys[a] - keys[b]).join());
  }
});

const random = seeded(2);
const cube = (center, half) => [...center.map((x) => x - half), ...center.map((x) => x + half)];

test.each([
  ['in a row', (i) => cube([i, 0, 0], 0.5)],
  ['at one point', () => cube([1, 2, 3], 0)],
  ['each around the last', (i) => cube([0, 0, 0], 1.01 ** i)],
  ['each inside the last', (i) => cube([0, 0, 0], 0.99 ** i)],
  ['inside two giants', (i) => (i < 2 ? cube([0, 0, 0], 1e100) : cube(random.point(20), 0.5))],
])('a tree stays shallow as boxes arrive one by one, %s', (_, make) => {
  const count = 4000;
  const boxes = Float64Array.from(Array.from({ length: count }, (_, i) => make(i)).flat());
  const index = new DynamicTree(0);
  for (let i = 0; i < count; i++) {
    index.touch(i);
    index.update(boxes);
  }
  expect(index.tree.height(index.tree.root)).toBeLessThan(100);
});
