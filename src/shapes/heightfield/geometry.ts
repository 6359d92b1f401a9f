import type { Bvh } from '../../bvh/obb-tree.ts';
import { ROUND_OFF } from '../../core/tolerances.ts';
import { type Meshing, measureBounds } from '../../geometry/geometry.ts';
import { TriangleGeometry } from '../../geometry/triangles.ts';
import type { Triangles } from '../../math/mesh/triangles.ts';
import type { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import { buildGridBvh } from './bvh.ts';
import type { Grid } from './grid.ts';

/** A heightfield and all that is below it. The grid has a solid cell. */
export class HeightfieldGeometry extends TriangleGeometry {
  readonly bvh: Bvh;
  /** No bounded solid holds a column that has no end, so one point will do however the holes divide the ground. */
  readonly samplePoints = new Float64Array(3);
  readonly watertight = true;
  readonly triangleCount: number;

  constructor(private readonly grid: Grid) {
    super(true, ...measureBounds(grid.bounds));
    this.unbounded = true;
    this.triangleCount = grid.tops;
    this.bvh = buildGridBvh(grid);
    grid.vertex(grid.sampleAt(grid.walls[0] >> 2, 0), new Vector()).store(this.samplePoints);
  }

  triangle(leaf: number, out: Triangle): void {
    this.grid.triangle(leaf, out);
  }

  neighbour(leaf: number, side: number): number {
    return this.grid.neighbour(leaf, side);
  }

  override triangleNumber(leaf: number): number {
    return leaf < this.grid.tops ? leaf : -1;
  }

  contains(point: Vector): boolean {
    return this.grid.isAbove(point);
  }

  /** The walls are the same at every depth, so a point near or past their end is measured from higher up. */
  override shiftToLeaves(point: Vector, out: Vector): boolean {
    return out.set(0, (this.grid.floor + this.grid.bounds[1]) / 2 - point.y, 0).y > 0;
  }

  /** The walls end far down, but the solid does not. */
  override isUnboundedBelow(up: Vector): boolean {
    return up.y > ROUND_OFF;
  }

  /** The surface, then walls, and a floor `extent` under the lowest sample. */
  override triangulate(radius: number, meshing: Meshing): Triangles {
    if (radius > 0) return super.triangulate(radius, meshing);
    const { grid } = this;
    const { heights, hasHoles, cellColumns } = grid;
    const floor = grid.bounds[1] - (meshing.extent ?? Math.max(grid.width, grid.length));
    const point = new Vector();
    const vertices: number[] = [];
    for (let sample = 0; sample < heights.length; sample++) vertices.push(...grid.vertex(sample, point).toTuple());
    const feet = new Map<number, number>();
    const footOf = (sample: number): number => {
      if (!feet.has(sample))
        feet.set(sample, vertices.push(vertices[3 * sample], floor, vertices[3 * sample + 2]) / 3 - 1);
      return feet.get(sample) as number;
    };
    const [tops, rest]: number[][] = [[], []];
    for (let cell = 0; cell < grid.tops / 2; cell++) {
      if (!grid.isSolid(Math.floor(cell / cellColumns), cell % cellColumns)) continue;
      const [a, b, c, d] = [0, 1, 2, 3].map((corner) => grid.sampleAt(cell, corner));
      tops.push(a, b, d, c, d, b);
      if (hasHoles) rest.push(...[a, d, b, c, b, d].map(footOf));
    }
    // A floor without holes is one fan.
    const middle = hasHoles ? -1 : vertices.push(0, floor, 0) / 3 - 1;
    for (const wall of grid.walls) {
      const [start, end] = [grid.sampleAt(wall >> 2, wall), grid.sampleAt(wall >> 2, wall + 1)];
      rest.push(end, start, footOf(start), end, footOf(start), footOf(end));
      if (!hasHoles) rest.push(footOf(end), footOf(start), middle);
    }
    return { vertices, indices: tops.concat(rest), solid: true };
  }
}
