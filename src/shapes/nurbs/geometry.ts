import { Obb, obbContains } from '../../bvh/obb.ts';
import { type Bvh, singleBox } from '../../bvh/obb-tree.ts';
import { QueryResult, type RayQuery } from '../../convex/result.ts';
import { Scratch } from '../../core/context.ts';
import { FacetedGeometry } from '../../geometry/faceted.ts';
import type { Geometry, Meshing } from '../../geometry/geometry.ts';
import { buildMeshParts } from '../../geometry/triangle-mesh.ts';
import type { TriangleGeometry } from '../../geometry/triangles.ts';
import type { LinearMap } from '../../math/linear-map.ts';
import { reverse, type Triangles } from '../../math/mesh/triangles.ts';
import { IDENTITY, Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import type { Solid } from '../../query/depth/solid.ts';
import { CURVED_GAP, ImplicitGeometry } from '../../query/implicit.ts';
import { nodeRegion, type Region } from '../../query/region.ts';
import type { SubShapePair } from '../../query/sub-shape-pair.ts';
import { crossingSearches } from './crossings.ts';
import { Spline } from './spline.ts';
import { type Subdivision, SubPatch } from './sub-patch.ts';
import { tessellate } from './tessellate.ts';

/** Of the size: how well triangles stand in for a spline where only they will do. */
const FACET_TOLERANCE = 1e-3;
/** Once the sub-patches that are kept for later queries have this many control points, they are forgotten. */
const MOST_KEPT_POINTS = 2 ** 18;
/** Directions that no shape favours. The next is tried when a ray meets an edge, and so may count it twice. */
const DIRECTIONS = [0.5273, 0.6511, 0.5456, -0.8913, 0.1307, -0.4341, 0.3319, -0.2903, -0.8975];

const scratch = /* @__PURE__ */ new Scratch(() => ({
  direction: new Vector(),
  origin: new Vector(),
  found: new QueryResult(),
}));

/** A NURBS surface or curve. Its regions are blocks of knot spans, and then sub-patches of one span. */
export class NurbsGeometry extends ImplicitGeometry implements Solid {
  readonly bvh: Bvh;
  readonly samplePoints = new Float64Array(3);
  private readonly subdivision: Subdivision;
  private readonly spans = new Map<number, SubPatch>();
  private knownFacets: TriangleGeometry | null = null;

  constructor(
    private readonly spline: Spline,
    /** 0 without an inside; 1 if the cross product of the two tangents points out of it, and -1 if into it. */
    private readonly orientation: number,
    tolerance?: number,
  ) {
    super(orientation !== 0, spline.size, spline.reach);
    this.tolerance = tolerance ?? CURVED_GAP * spline.size;
    this.keepsTolerance = tolerance !== undefined;
    this.subdivision = { orientation: orientation || 1, room: 0 };
    this.bvh = singleBox((box) => box.set(spline.bvh.boxes.subarray(0, Obb.Stride)));
    spline.span(0).controlPoint(0, new Vector()).store(this.samplePoints);
  }

  regions(): readonly Region[] {
    return [nodeRegion(this.spline.bvh, 0, this.patchOf)];
  }

  /** By the signed count of a ray's crossings. */
  contains(point: Vector): boolean {
    if (!this.solid || !obbContains(this.bvh.boxes, point)) return false;
    const { direction } = scratch.get();
    const crossings = crossingSearches.get();
    for (let at = 0; at < DIRECTIONS.length; at += 3) {
      direction.set(DIRECTIONS[at], DIRECTIONS[at + 1], DIRECTIONS[at + 2]).normalize();
      crossings.start(this.spline, this.patchOf, point, direction, Number.POSITIVE_INFINITY);
      let winding = 0;
      while (!Number.isNaN(winding) && crossings.next()) {
        if (crossings.distance <= this.roundOff) return true;
        winding += crossings.isClean ? Math.sign(crossings.normal.dot(direction)) : Number.NaN;
      }
      if (!Number.isNaN(winding)) return winding !== 0;
    }
    // Only a point on an edge meets one in every direction, and the boundary counts as inside.
    return true;
  }

  closestPoint(point: Vector, maxDistance: number, out: QueryResult, tolerance = -1): boolean {
    const inside = this.contains(point);
    const within = inside ? Number.POSITIVE_INFINITY : maxDistance;
    if (!this.findNearest(this.regions(), point, within, out, tolerance, false)) return false;
    if (inside) out.distance = -out.distance;
    if (-out.distance > this.shortestNormal) out.normal.negate(out.normal);
    return true;
  }

  /**
   * The overlap of two support planes, across the other geometry's normal at a point. That settles at once a spline that
   * rests on a flat face, where a whole ring or sheet may be equally deep.
   */
  maxDepth({ a, b, transform, tolerance }: SubShapePair, point: Vector): number {
    const { direction, origin, found } = scratch.get();
    const isA = a.geometry === this;
    const other = (isA ? b : a).geometry;
    const placed = isA ? new Transform().setRelative(transform, IDENTITY) : transform;
    other.closestPoint(isA ? placed.transformPoint(point, origin) : point, Number.POSITIVE_INFINITY, found, tolerance);
    if (other.isUnboundedBelow(direction.negate(found.normal))) return Number.POSITIVE_INFINITY;
    other.lowestPoint(direction, found);
    const top = found.error - found.distance + direction.dot(placed.origin);
    this.lowestPoint(placed.unrotate(direction.negate(direction), direction), found, tolerance / 4);
    return top - found.distance + found.error;
  }

  override facets(): TriangleGeometry {
    this.knownFacets ??= this.facetsWithin(FACET_TOLERANCE * this.size);
    return this.knownFacets;
  }

  override triangulate(radius: number, meshing: Meshing): Triangles {
    const { tolerance } = meshing;
    if (radius === 0) return this.tessellate(tolerance);
    const facets = this.facetsWithin(tolerance / 4);
    return meshing.contour(facets, radius, { ...meshing, tolerance: tolerance - facets.deflection });
  }

  mapped(map: LinearMap): Geometry {
    const { spline, orientation } = this;
    const moved = new Spline(spline.knots, map.applyToPoints(spline.points), spline.weights);
    const tolerance = this.keepsTolerance ? this.tolerance * map.greatestFactor : undefined;
    return new NurbsGeometry(moved, map.mirrors ? -orientation : orientation, tolerance);
  }

  roundedAndMapped(radius: number, map: LinearMap): Geometry {
    return this.facets().roundedAndMapped(radius, map);
  }

  protected raycastBare({ origin, direction, maxDistance, result }: RayQuery): boolean {
    const crossings = crossingSearches.get();
    crossings.start(this.spline, this.patchOf, origin, direction, maxDistance);
    let hit = false;
    while (crossings.next()) {
      hit = true;
      crossings.cutoff = result.distance = Math.max(crossings.distance, 0);
      result.normal.scale(crossings.normal, crossings.normal.dot(direction) > 0 ? -1 : 1);
      result.triangleA = -1;
    }
    return hit;
  }

  /** Sub-patches depend on their place alone, so keeping or forgetting them changes no answer. */
  private readonly patchOf = (leaf: number): SubPatch => {
    const { spans, subdivision, spline } = this;
    if (subdivision.room <= 0) {
      spans.clear();
      subdivision.room = MOST_KEPT_POINTS / ((spline.knots[0].degree + 1) * (spline.knots[1].degree + 1) + 16);
    }
    let patch = spans.get(leaf);
    if (patch === undefined) {
      patch = new SubPatch(subdivision, spline.span(leaf));
      spans.set(leaf, patch);
      subdivision.room--;
    }
    return patch;
  };

  private tessellate(tolerance: number): Triangles & { deflection: number } {
    const grid = { ...tessellate(this.spline, tolerance), solid: this.solid };
    return this.orientation < 0 ? { ...grid, ...reverse(grid) } : grid;
  }

  private facetsWithin(tolerance: number): TriangleGeometry {
    const { vertices, indices, deflection } = this.tessellate(tolerance);
    return new FacetedGeometry(
      buildMeshParts(Float64Array.from(vertices), Uint32Array.from(indices)),
      deflection,
      this.solid,
    );
  }
}
