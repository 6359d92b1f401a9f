// Runs the real broad phases, and reads the cells that they used.
import type { BroadPhaseKind } from 'osculate';
import { Box3 } from 'three';
import { type PairFinder, Tag } from '../../../src/broadphase/boxes.ts';
import { createFinder } from '../../../src/broadphase/broad-phase.ts';
import { Grid } from '../../../src/broadphase/grid.ts';
import { Hierarchy } from '../../../src/broadphase/hierarchy.ts';
import { Sweep } from '../../../src/broadphase/sweep.ts';
import { Tree } from '../../../src/broadphase/tree.ts';
import { IndexList } from '../../../src/core/lists.ts';

export interface Cell {
  box: Box3;
  /** False for a node of a tree that has children. */
  isLeaf: boolean;
  /** For a column: the axis that it is swept along, and its boxes. */
  sweep?: { axis: number; members: Box3[] };
}

export interface Findings {
  /** Two indices for each pair. */
  pairs: number[];
  cells: Cell[];
  /** How many times two boxes were compared. Tests against cells are not counted. */
  tested: number;
}

/** Boxes are six numbers each, min then max. */
export function boxAt(boxes: Float64Array, index: number): Box3 {
  const box = new Box3();
  box.min.fromArray(boxes, 6 * index);
  box.max.fromArray(boxes, 6 * index + 3);
  return box;
}

class WatchedGrid extends Grid {
  readonly seen = new Map<string, Cell>();
  tested = 0;
  /** The entries of each cell. */
  private readonly tags = new Map<string, number[]>();

  override find(boxes: Float64Array, count: number, pairs: IndexList): void {
    this.tested = 0;
    this.seen.clear();
    this.tags.clear();
    super.find(boxes, count, pairs);
  }

  protected override visitCell(...visit: [Float64Array, number, number, number, number, boolean, IndexList]): void {
    const [, x, y, z, tag, joins] = visit;
    const corners = Float64Array.of(x, y, z, x + 1, y + 1, z + 1).map((line) => line * this.cellSize);
    const name = corners.join();
    const others = this.tags.get(name) ?? [];
    this.tested += others.filter((other) => ((tag | other) & Tag.Starts) === Tag.Starts).length;
    if (joins) {
      this.seen.set(name, { box: boxAt(corners, 0), isLeaf: true });
      this.tags.set(name, [...others, tag]);
    }
    super.visitCell(...visit);
  }
}

class WatchedSweep extends Sweep {
  readonly seen = new Map<number, Cell>();
  tested = 0;

  override find(boxes: Float64Array, count: number, pairs: IndexList): void {
    this.tested = 0;
    this.seen.clear();
    super.find(boxes, count, pairs);
  }

  protected override sweep(boxes: Float64Array, from: number, to: number, axis: number, pairs: IndexList): void {
    const members = Array.from(this.stack.subarray(from, to), (tag) => boxAt(boxes, tag >> Tag.Shift));
    const box = members.reduce((all, member) => all.union(member), new Box3());
    this.seen.set(this.seen.size, { box, isLeaf: true, sweep: { axis, members } });
    const spans = members.map(({ min, max }) => [min.getComponent(axis), max.getComponent(axis)]);
    for (const [i, [start, end]] of spans.entries()) {
      for (let j = 0; j < i; j++) if (start <= spans[j][1] && spans[j][0] <= end) this.tested++;
    }
    super.sweep(boxes, from, to, axis, pairs);
  }
}

/** The cells of the last call. */
function cellsOf(finder: PairFinder): Cell[] {
  if (finder instanceof Hierarchy) {
    const { nodes: length, bounds, after } = finder;
    return Array.from({ length }, (_, node) => ({ box: boxAt(bounds, node), isLeaf: after[node] === node + 1 }));
  }
  if (finder instanceof Tree) {
    const { tree } = finder.index;
    const under = (node: number): Cell[] => {
      const cell = { box: boxAt(tree.bounds, node), isLeaf: tree.height(node) === 0 };
      return cell.isLeaf ? [cell] : [cell, ...under(tree.left(node)), ...under(tree.right(node))];
    };
    return under(tree.root);
  }
  return finder instanceof WatchedGrid || finder instanceof WatchedSweep ? [...finder.seen.values()] : [];
}

/** Returns a search over two or more boxes, which keeps its structure from call to call. */
export function watchBroadPhase(kind: BroadPhaseKind): (boxes: Float64Array) => Findings {
  const finder = kind === 'grid' ? new WatchedGrid() : kind === 'sweep' ? new WatchedSweep() : createFinder(kind);
  return (boxes) => {
    const pairs = new IndexList();
    const count = boxes.length / 6;
    finder.find(boxes, count, pairs);
    const tested = 'tested' in finder ? Number(finder.tested) : (count * (count - 1)) / 2;
    return { pairs: [...pairs.items.subarray(0, pairs.length)], cells: cellsOf(finder), tested };
  };
}
