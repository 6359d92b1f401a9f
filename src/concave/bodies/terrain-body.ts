import { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import type { Finding } from '../../shapes/engine.ts';
import { boxCorner, createBox, ROUNDING, setAlignedBox } from '../walk/box.ts';
import { fitter } from '../walk/fit.ts';
import { BRANCH, Hierarchy } from '../walk/hierarchy.ts';
import { type Body, measureBounds } from './body.ts';
import type { Stretch } from './stretch.ts';
import { type Block, Grid } from './terrain-grid.ts';
import { TriangleBody } from './triangle-body.ts';

/** Blocks of more cells than this get an axis-aligned box, which only needs their heights. */
const MOST_FITTED_CELLS = 16;

const fitted = /* @__PURE__ */ new Triangle();
const local = /* @__PURE__ */ new Vector();
const lift = /* @__PURE__ */ new Vector();
const lifted = /* @__PURE__ */ new Vector();
const aligned = /* @__PURE__ */ createBox();

/** A heightfield and all that is below it. Its tree is implicit in the grid, so it stores nothing but the heights. */
export class TerrainBody extends TriangleBody {
  readonly hierarchy: Hierarchy;
  readonly anchors = new Float64Array(3);
  readonly sealed = true;
  readonly triangleCount: number;
  private readonly turned: number;

  constructor(
    readonly grid: Grid,
    /** Applied to the grid in turn. */
    readonly stretches: readonly Stretch[] = [],
  ) {
    const most = stretches.reduce((product, stretch) => product * stretch.most, 1);
    const [size, reach] = measureBounds(grid.topBounds);
    super(true, size * most, reach * most);
    this.outgrowsBox = true;
    this.triangleCount = 2 * (grid.rows - 1) * (grid.columns - 1);
    this.turned = stretches.filter((stretch) => stretch.mirrors).length % 2;
    this.hierarchy = new Hierarchy({
      fit: (key: number, box: Float64Array): number => this.fitBlock(grid.block(key), box),
      childKey: Grid.childKey,
    });
    this.stretch(grid.vertex(1, 1, local)).store(this.anchors);
  }

  triangle(leaf: number, out: Triangle): void {
    this.grid.triangle(leaf, out.a, this.turned ? out.c : out.b, this.turned ? out.b : out.c);
    if (this.stretches.length > 0) for (const corner of out.corners) this.stretch(corner);
  }

  neighbour(leaf: number, side: number): number {
    return this.grid.neighbour(leaf, this.turned ? 2 - side : side);
  }

  override triangleNumber(leaf: number): number {
    return this.grid.triangleNumber(leaf);
  }

  contains(point: Vector): boolean {
    return this.grid.isAbove(this.unstretch(local.copy(point)));
  }

  /** The walls are the same at every depth, so a point near or past their end is measured from higher up. */
  override findNearest(point: Vector, limit: number, out: Finding): boolean {
    const rise = (this.grid.floor + this.grid.topBounds[1]) / 2 - this.unstretch(local.copy(point)).y;
    if (rise <= 0) return super.findNearest(point, limit, out);
    this.stretch(lift.set(0, rise, 0));
    if (!super.findNearest(lifted.add(point, lift), limit + ROUNDING * lift.length(), out)) return false;
    out.pointA.subtract(out.pointA, lift);
    return true;
  }

  /** The walls end far down, but the solid does not. */
  override isBottomless(up: Vector): boolean {
    const down = this.stretch(local.set(0, -1, 0));
    return down.dot(up) < -ROUNDING * down.length();
  }

  stretched(stretch: Stretch): Body {
    return new TerrainBody(this.grid, [...this.stretches, stretch]);
  }

  private stretch(point: Vector): Vector {
    for (const stretch of this.stretches) stretch.apply(point, point);
    return point;
  }

  private unstretch(point: Vector): Vector {
    for (let i = this.stretches.length - 1; i >= 0; i--) this.stretches[i].undo(point, point);
    return point;
  }

  private fitBlock(block: Block, box: Float64Array): number {
    const { grid } = this;
    const { top, bottom, left, right, half } = block;
    if ((bottom - top) * (right - left) > MOST_FITTED_CELLS) {
      setAlignedBox(grid.blockBounds(block), 0, this.stretches.length > 0 ? aligned : box);
      if (this.stretches.length === 0) return BRANCH;
      for (let i = 0; i < 8; i++) fitter.add(this.stretch(boxCorner(aligned, 0, i, local)));
    } else {
      for (let row = top; row < bottom; row++) {
        for (let leaf = grid.leafAt(row, left); leaf < grid.leafAt(row, right); leaf++) {
          if (half >= 0 && leaf % 2 !== half) continue;
          this.triangle(leaf, fitted);
          fitter.addTriangle(fitted);
        }
      }
    }
    fitter.fit(box);
    return half < 0 ? BRANCH : grid.leafAt(top, left) + half;
  }
}
