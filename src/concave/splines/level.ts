import { Scratch } from '../../base/scratch.ts';
import type { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import { convexHull } from '../../shapes/convex-hull.ts';
import type { Core } from '../../shapes/core.ts';
import type { Body } from '../bodies/body.ts';
import { ConvexBody } from '../bodies/convex-body.ts';
import type { Stretch } from '../bodies/stretch.ts';
import { TriangleBody } from '../bodies/triangle-body.ts';
import { windingNumber } from '../mesh/winding.ts';
import { boxHolds } from '../walk/box.ts';
import { fitter } from '../walk/fit.ts';
import { BRANCH, Hierarchy } from '../walk/hierarchy.ts';
import type { Cuts } from './knots.ts';
import { ControlNet } from './net.ts';
import type { Refiner } from './refiner.ts';
import { triangulate } from './triangulate.ts';

/** Leaf numbers are 32-bit integers, and a fine level has more triangles than that. */
const LEAF_NUMBERS = 2 ** 30;
/** The depth search's budget grows with the count of triangles, and must not with the count of these. */
const MOST_COUNTED = 4096;
/** The hull of more cells than this would take longer than the depth searches that it spares. */
const MOST_HULLED = 16_384;

/** The cells of some rows and columns, ends left out. */
interface Block {
  top: number;
  bottom: number;
  left: number;
  right: number;
  /** Picks one triangle of a lone cell, or is -1. */
  half: number;
  /** Parts it between rows. Going by its true shape, the fan of thin cells round a pole stays in one small box. */
  tall: boolean;
}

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
const net = /* @__PURE__ */ new ControlNet();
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
  private keptLobes: ConvexBody[] | null = null;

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
    this.blocks = [
      { top: 0, bottom: rows.cells, left: 0, right: columns.cells, half: this.isCurve ? 0 : -1, tall: false },
    ];
    this.hierarchy = new TalliedHierarchy({
      fit: (key: number, box: Float64Array): number => this.fitBlock(this.blocks[key], box),
      childKey: (key: number, second: boolean): number => this.blocks.push(this.split(this.blocks[key], second)) - 1,
    });
    this.vertex(0, 0, point).store(this.anchors);
  }

  /** Built on first use, for a solid that is coarse enough. */
  override get lobes(): readonly ConvexBody[] {
    if (!this.solid || this.rows.cells * this.columns.cells > MOST_HULLED) return super.lobes;
    this.keptLobes ??= [new ConvexBody(convexHull({ points: triangulate(this).vertices }).core as Core)];
    return this.keptLobes;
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
    for (let i = 1; i < 3; i++) {
      for (let j = 0; j < i; j++)
        if (step.subtract(corners[i], corners[j]).length() <= this.noise / 8) corners[i] = corners[j];
    }
    facet.corners = corners;
    return corners;
  }

  private leafAt(row: number, column: number, half: number): number {
    const { facets } = this;
    for (let leaf = (2 * (row * this.columns.cells + column) + half) % LEAF_NUMBERS; ; leaf++) {
      const facet = facets.get(leaf);
      if (!facet) facets.set(leaf, { row, column, half, corners: null });
      if (!facet || (facet.row === row && facet.column === column && facet.half === half)) return leaf;
    }
  }

  private split({ top, bottom, left, right, half, tall }: Block, second: boolean): Block {
    const block = { top, bottom, left, right, half, tall: false };
    if (bottom - top > 1 && (tall || right - left === 1)) {
      block[second ? 'top' : 'bottom'] = this.rows.middle(top, bottom);
    } else if (right - left > 1) block[second ? 'left' : 'right'] = this.columns.middle(left, right);
    else block.half = second ? 1 : 0;
    return block;
  }

  private fitBlock(block: Block, box: Float64Array): number {
    const { top, bottom, left, right, half } = block;
    if (half >= 0 && bottom - top === 1) {
      const leaf = this.leafAt(top, left, half);
      for (const corner of this.cornersOf(leaf)) fitter.add(corner);
      fitter.fit(box);
      return leaf;
    }
    const { rows, columns } = this;
    net.set(this.source.spline, rows.blends, rows.hull(top, bottom), columns.blends, columns.hull(left, right));
    block.tall = net.isTall();
    net.fit(box, !this.isCurve && rows.isOnePiece(top, bottom) && columns.isOnePiece(left, right));
    return BRANCH;
  }
}
