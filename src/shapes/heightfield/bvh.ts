// A heightfield's BVH. That of the surface is implicit in the grid, so it stores only the nodes that queries reach. The
// walls have their own, since any box that holds part of one is very tall.

import { Centers } from '../../bvh/centers.ts';
import { setAlignedObb } from '../../bvh/obb.ts';
import { fitters } from '../../bvh/obb-fit.ts';
import { BRANCH, type Bvh, ObbTree, type Splitter } from '../../bvh/obb-tree.ts';
import { fitAlignedTriangles, joinSplitters, medianSplitter } from '../../bvh/splitters.ts';
import { Triangle } from '../../math/triangle.ts';
import type { Grid } from './grid.ts';

/** Blocks of more cells than this get an axis-aligned box, which only needs their heights. */
const MOST_FITTED_CELLS = 16;

/** The cells of some rows and columns, ends left out. `half` picks one triangle of a lone cell, or is -1. */
interface Block {
  top: number;
  bottom: number;
  left: number;
  right: number;
  half: number;
}

/** Each side's walls are split off on their own, so that their box is flat and what is over the ground is far from it. */
export function buildGridBvh(grid: Grid): Bvh {
  const groups: number[][] = [[], [], [], [], []];
  for (const [i, wall] of grid.walls.entries()) groups[grid.isOuterWall(wall) ? wall & 3 : 4].push(grid.tops + 2 * i);
  const bounds = grid.bounds.with(1, grid.floor);
  let splitter = surfaceSplitter(grid);
  for (const walls of groups.reverse())
    if (walls.length > 0) splitter = joinSplitters(splitter, wallSplitter(grid, walls), bounds);
  return new ObbTree(splitter);
}

/** A key is the path from the root, as in a binary heap. */
function surfaceSplitter(grid: Grid): Splitter {
  const childKey = (key: number, second: boolean): number => 2 * key + (second ? 2 : 1);
  // A child may be all holes. Its sibling then stands in for their parent.
  const solidChild = (parent: number, second: boolean): number => descendToFork(childKey(parent, second));
  const descendToFork = (key: number): number => {
    if (!grid.hasHoles || blockOf(grid, key).half >= 0) return key;
    const solid = [false, true].filter((second) => hasSolid(grid, blockOf(grid, childKey(key, second))));
    return solid.length === 2 ? key : solidChild(key, solid[0]);
  };
  const root = descendToFork(0);
  return {
    fit: (key: number, box: Float64Array): number => fitBlock(grid, blockOf(grid, key || root), box),
    childKey: (key: number, second: boolean): number => solidChild(key || root, second),
  };
}

function blockOf(grid: Grid, key: number): Block {
  if (key === 0) return { top: 0, bottom: grid.rows - 1, left: 0, right: grid.columns - 1, half: -1 };
  const block = blockOf(grid, Math.floor((key - 1) / 2));
  const second = key % 2 === 0;
  const { top, bottom, left, right } = block;
  if (bottom - top === 1 && right - left === 1) block.half = second ? 1 : 0;
  else if (bottom - top > right - left) block[second ? 'top' : 'bottom'] = (top + bottom) >> 1;
  else block[second ? 'left' : 'right'] = (left + right) >> 1;
  return block;
}

function hasSolid(grid: Grid, { top, bottom, left, right }: Block): boolean {
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) if (grid.isSolid(row, column)) return true;
  }
  return false;
}

function fitBlock(grid: Grid, { top, bottom, left, right, half }: Block, box: Float64Array): number {
  if ((bottom - top) * (right - left) > MOST_FITTED_CELLS) {
    setAlignedObb(grid.blockBounds(top, bottom, left, right), 0, box);
    return BRANCH;
  }
  const fitter = fitters.get();
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      for (let i = 0; i < 2 && grid.isSolid(row, column); i++) {
        if (half >= 0 && i !== half) continue;
        grid.triangle(2 * (row * grid.cellColumns + column) + i, fitter.triangle);
        fitter.addTriangle(fitter.triangle);
      }
    }
  }
  fitter.fit(box);
  return half < 0 ? BRANCH : 2 * (top * grid.cellColumns + left) + half;
}

/** Walls are given by their first triangles. They are all but equally tall, so they are divided by where they stand. */
function wallSplitter(grid: Grid, walls: number[]): Splitter {
  const count = 2 * walls.length;
  const centers = new Centers();
  const triangle = new Triangle();
  const { a, b } = triangle;
  centers.reserve(count);
  for (const [i, leaf] of walls.entries()) {
    grid.triangle(leaf, triangle);
    for (let half = 0; half < 2; half++) centers.place(2 * i + half, (a.x + b.x) / 2, 0, (a.z + b.z) / 2, leaf + half);
  }
  const load = (leaf: number, out: Triangle): void => grid.triangle(leaf, out);
  return medianSplitter(centers, count, (start, end, box) => fitAlignedTriangles(centers, start, end, load, box));
}
