import { expect, test } from 'vitest';
import { overlap } from '../../build/broadphase/boxes.js';
import { DynamicTree } from '../../build/broadphase/dynamic-tree.js';
import { Grid } from '../../build/broadphase/grid.js';
import { KeySorter, PairSorter } from '../../build/broadphase/sort.js';
import { IndexList } from '../../build/core/lists.js';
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

test('slack does not merge a stack of wide plates', () => {
  const boxes = Float64Array.from(Array.from({ length: 64 }, (_, i) => [0, i, 0, 1e6, i + 0.5, 1e6]).flat());
  const index = new DynamicTree(0.1);
  for (let i = 0; i < 64; i++) index.touch(i);
  index.update(boxes);
  const { tree } = index;
  expect(overlap(tree.bounds, tree.left(tree.root), tree.bounds, tree.right(tree.root))).toBe(false);
});

test('a cloud of dust among large boxes gets cells of its own', () => {
  const members = new Map();
  class CountingGrid extends Grid {
    visitCell(boxes, x, y, z, tag, join, pairs) {
      const cell = [this.cellSize, x, y, z].join();
      if (join) members.set(cell, (members.get(cell) ?? 0) + 1);
      super.visitCell(boxes, x, y, z, tag, join, pairs);
    }
  }
  const make = (_, i) => (i % 3 ? cube(random.point(50), 0.5) : cube(random.point(0.05), 5e-4));
  new CountingGrid().find(Float64Array.from(Array.from({ length: 3000 }, make).flat()), 3000, new IndexList());
  expect(Math.max(...members.values())).toBeLessThan(20);
});

test.each([1, 2 ** 44])('pairs are put in order of their ranks, from %d up', (least) => {
  const ranks = Float64Array.from({ length: 60 }, (_, i) => least + ((i * 37) % 60));
  const pairs = new IndexList();
  const expected = [];
  for (let a = 0; a < 60; a++) {
    for (let b = 0; b < 60; b++) if (ranks[a] < ranks[b] && random.next() < 0.7) expected.push([a, b]);
  }
  for (const [a, b] of expected) pairs.pushPair(a, b);
  new PairSorter().sort(pairs, ranks, least + 60);
  expected.sort((p, q) => ranks[p[0]] - ranks[q[0]] || ranks[p[1]] - ranks[q[1]]);
  expect(pairs.items.subarray(0, pairs.length).join()).toBe(expected.join());
});
