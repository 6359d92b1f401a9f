// Runs the real broad phases, and reads the cells that they used.
import type { BroadPhaseKind } from 'osculate';
import { Box3 } from 'three';
import { type PairFinder, Tag } from '../../../src/broad/boxes.ts';
import { createFinder } from '../../../src/broad/broad-phase.ts';
import { Grid } from '../../../src/broad/grid.ts';
import { Hierarchy } from '../../../src/broad/hierarchy.ts';
import { IndexList } from '../../../src/broad/lists.ts';
import { Sweep } from '../../../src/broad/sweep.ts';
import { Tree } from '../../../src/broad/tree.ts';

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

  protected override visitCell(...visit: [Float64Array, number, number, number, number, boolean, IndexList]): void {
    const [, x, y, z, , joins] = visit;
    const corners = Float64Array.of(x, y, z, x + 1, y + 1, z + 1).map((line) => line * this.cellSize);
    if (joins) this.seen.set(corners.join(), { box: boxAt(corners, 0), isLeaf: true });
    super.visitCell(...visit);
  }
}

class WatchedSweep extends Sweep {
  readonly seen = new Map<number, Cell>();

  protected override sweep(boxes: Float64Array, from: number, to: number, axis: number, pairs: IndexList): void {
    const members = Array.from(this.stack.subarray(from, to), (tag) => boxAt(boxes, tag >> Tag.Shift));
    const box = members.reduce((all, member) => all.union(member), new Box3());
    this.seen.set(this.seen.size, { box, isLeaf: true, sweep: { axis, members } });
    super.sweep(boxes, from, to, axis, pairs);
  }
}

/** Takes the cells of the last call. */
function takeCells(finder: PairFinder): Cell[] {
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
  if (!(finder instanceof WatchedGrid || finder instanceof WatchedSweep)) return [];
  const cells = [...finder.seen.values()];
  finder.seen.clear();
  return cells;
}

/** Returns a search over two or more boxes, which keeps its structure from call to call. */
export function watchBroadPhase(kind: BroadPhaseKind): (boxes: Float64Array) => Findings {
  const finder = kind === 'grid' ? new WatchedGrid() : kind === 'sweep' ? new WatchedSweep() : createFinder(kind);
  return (boxes) => {
    const pairs = new IndexList();
    finder.find(boxes, boxes.length / 6, pairs);
    return { pairs: [...pairs.items.subarray(0, pairs.length)], cells: takeCells(finder) };
  };
}
