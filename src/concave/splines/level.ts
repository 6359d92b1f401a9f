import { Scratch } from '../../base/scratch.ts';
import type { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import type { Body } from '../bodies/body.ts';
import type { Stretch } from '../bodies/stretch.ts';
import { TriangleBody } from '../bodies/triangle-body.ts';
import { windingNumber } from '../mesh/winding.ts';
import { boxHolds } from '../walk/box.ts';
import { fitter } from '../walk/fit.ts';
import { BRANCH, Hierarchy } from '../walk/hierarchy.ts';
import type { Blend, Cuts } from './knots.ts';
import type { Refiner } from './refiner.ts';

/** Leaf numbers are 32-bit integers, and a fine level has more triangles than that. */
const LEAF_NUMBERS = 2 ** 30;
/** The depth search's budget grows with the count of triangles, and must not with the count of these. */
const MOST_COUNTED = 4096;

/**
 * The cells of some rows and columns, ends left out. `half` picks one triangle of a lone cell, or is -1. A `tall` block
 * is parted between rows: going by its true shape, the fan of thin cells round a pole stays in one small box.
 */
type Block = [top: number, bottom: number, left: number, right: number, half: number, tall: number];

interface Facet {
  readonly row: number;
  readonly column: number;
  readonly half: number;
  corners: Vector[] | null;
}

export const tallies = /* @__PURE__ */ new Scratch(() => ({ current: { nodes: 0 } }));

/** Counts the distinct nodes that a query opens, whether or not an earlier one fitted them. */
class TalliedHierarchy extends Hierarchy {
  private readonly countedIn: object[] = [];

  override firstChild(node: number): number {
    const { current } = tallies.get();
    if (this.countedIn[node] !== current) current.nodes++;
    this.countedIn[node] = current;
    return super.firstChild(node);
  }
}

const point = /* @__PURE__ */ new Vector();
const step = /* @__PURE__ */ new Vector();

/**
 * A spline at one tolerance: a grid of triangles without cracks, each worked out when a query first reaches it. Its
 * hierarchy bounds each block of cells by the control points of that part of the spline.
 */
export class Level extends TriangleBody {
  readonly hierarchy: Hierarchy;
  readonly anchors = new Float64Array(3);
  readonly sealed: boolean;
  readonly triangleCount: number;
  /** A curve's cells have no width, and the first half of each is all of it. */
  readonly isCurve: boolean;
  readonly rows: Cuts;
  readonly columns: Cuts;
  /** By their keys in the hierarchy. */
  readonly blocks: Block[];
  private readonly facets = new Map<number, Facet>();

  constructor(
    readonly source: Refiner,
    tolerance: number,
  ) {
    const { spline, sense } = source;
    super(sense !== 0, spline.size, spline.reach);
    const { rows, columns, error } = spline.cut(tolerance);
    this.rows = rows;
    this.columns = columns;
    this.error = error;
    this.sealed = this.solid;
    this.triangleCount = Math.min(2 * rows.cells * columns.cells, MOST_COUNTED);
    this.isCurve = spline.knots[1].degree === 0;
    this.blocks = [[0, rows.cells, 0, columns.cells, this.isCurve ? 0 : -1, 0]];
    this.hierarchy = new TalliedHierarchy({
      fit: (key: number, box: Float64Array): number => this.fitBlock(this.blocks[key], box),
      childKey: (key: number, second: boolean): number => this.blocks.push(this.split(this.blocks[key], second)) - 1,
    });
    this.vertex(0, 0, point).store(this.anchors);
  }

  vertex(row: number, column: number, out: Vector): Vector {
    this.source.spline.blend(this.rows.point(row), this.columns.point(column), out);
    return out;
  }

  triangle(leaf: number, out: Triangle): void {
    const corners = this.cornersOf(leaf);
    for (let i = 0; i < 3; i++) out.corners[i].copy(corners[i]);
  }

  givenTriangle(leaf: number, out: Triangle): void {
    this.triangle(leaf, out);
  }

  /** At a pole every other triangle has shrunk to an edge, and the neighbour is the one beyond it. */
  neighbour(leaf: number, side: number): number {
    const next = this.adjacent(leaf, side);
    if (next < 0) return next;
    const corners = this.cornersOf(next);
    const shrunk = corners.findIndex((corner, i) => corner === corners[(i + 1) % 3]);
    return shrunk < 0 || shrunk === side ? next : this.adjacent(next, 3 - shrunk - side);
  }

  contains(where: Vector): boolean {
    return this.solid && boxHolds(this.hierarchy.boxes, where) && windingNumber(this, where) !== 0;
  }

  stretched(stretch: Stretch): Body {
    return this.source.stretched(stretch).body();
  }

  /** The side that two triangles share has the same number in both. */
  private adjacent(leaf: number, side: number): number {
    const facet = this.facets.get(leaf) as Facet;
    const toward = 2 * facet.half - 1;
    const across = this.source.sense < 0 ? 2 - side : side;
    const row = facet.row + (across === 2 ? toward : 0);
    const column = facet.column + (across === 0 ? toward : 0);
    if (row < 0 || row >= this.rows.cells || column < 0 || column >= this.columns.cells) return -1;
    return this.leafAt(row, column, 1 - facet.half);
  }

  private cornersOf(leaf: number): Vector[] {
    const facet = this.facets.get(leaf) as Facet;
    if (facet.corners) return facet.corners;
    const { row, column, half } = facet;
    const turned = this.source.sense < 0 ? 1 - half : half;
    const corners = [
      this.vertex(row + half, column + half, new Vector()),
      this.vertex(row + 1 - turned, column + turned, new Vector()),
      this.vertex(row + turned, column + 1 - turned, new Vector()),
    ];
    // Two points of a pole differ by rounding, which would give a triangle without area a normal.
    facet.corners = corners.map(
      (corner) => corners.find((other) => step.subtract(corner, other).length() <= this.noise / 8) ?? corner,
    );
    return facet.corners;
  }

  private leafAt(row: number, column: number, half: number): number {
    const { facets } = this;
    for (let leaf = (2 * (row * this.columns.cells + column) + half) % LEAF_NUMBERS; ; leaf++) {
      const facet = facets.get(leaf);
      if (!facet) facets.set(leaf, { row, column, half, corners: null });
      if (!facet || (facet.row === row && facet.column === column && facet.half === half)) return leaf;
    }
  }

  private split([top, bottom, left, right, half, tall]: Block, second: boolean): Block {
    const block: Block = [top, bottom, left, right, half, 0];
    if (bottom - top > 1 && (tall > 0 || right - left === 1)) block[second ? 0 : 1] = this.rows.middle(top, bottom);
    else if (right - left > 1) block[second ? 2 : 3] = this.columns.middle(left, right);
    else block[4] = second ? 1 : 0;
    return block;
  }

  private fitBlock(block: Block, box: Float64Array): number {
    const [top, bottom, left, right, half] = block;
    let leaf = BRANCH;
    if (half >= 0 && bottom - top === 1) {
      leaf = this.leafAt(top, left, half);
      for (const corner of this.cornersOf(leaf)) fitter.add(corner);
    } else block[5] = Math.sign(this.gatherHull(this.rows.hull(top, bottom), this.columns.hull(left, right)));
    fitter.fit(box);
    return leaf;
  }

  /** Gives the fitter a net of control points. Returns how much farther they go across its rows than along them. */
  private gatherHull(rows: Blend[], columns: Blend[]): number {
    const above = columns.map(() => new Vector());
    let [across, along] = [0, 0];
    for (let i = 0; i < rows.length; i++) {
      for (let j = 0; j < columns.length; j++) {
        this.source.spline.blend(rows[i], columns[j], point);
        fitter.add(point);
        if (i > 0) across += step.subtract(point, above[j]).length();
        if (j > 0) along += step.subtract(point, above[j - 1]).length();
        above[j].copy(point);
      }
    }
    return across / columns.length - along / rows.length;
  }
}
