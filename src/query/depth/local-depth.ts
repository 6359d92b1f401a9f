// The local overlap depth of two geometries: the most, over the points inside both, of the sum of the distances to the
// two boundaries. No shorter move can part them, since the balls that those distances span would still overlap.
//
// Ascent from the contact finds a deep point. One of three searches then shows that none is much deeper, or finds it.

import { createObb, transformObb } from '../../bvh/obb.ts';
import { measure } from '../../convex/solvers/convex.ts';
import { ConvexPair } from '../../convex/solvers/pair.ts';
import { Scratch } from '../../core/context.ts';
import { Cell } from '../../geometry/cell.ts';
import { type Geometry, GeometryKind } from '../../geometry/geometry.ts';
import { IDENTITY } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import type { SubShapePair } from '../sub-shape-pair.ts';
import { CellSearch } from './cell-search.ts';
import { ContactNormalSearch } from './contact-normal.ts';
import { Incumbent } from './incumbent.ts';
import { LeafSearch } from './leaf-search.ts';
import type { Sampler } from './sample.ts';
import { SurfaceSearch } from './surface-search.ts';

/** An overlap deeper than this part of the smaller geometry is thick enough for cells, and has too many pairs of leaves. */
const THICK = 0.1;
/** The first step uphill, as a part of the smaller geometry. */
const FIRST_STEP = 0.01;
/** The least tolerance, in round-offs: below it cells cannot tell one side of a plane from the other. */
const LEAST_TOLERANCE = 64;
const MOST_CELLS = 2048;
/** The depth of a surface is only a lower bound for the pair, so it is not worth a long proof. */
const MOST_SURFACE_CELLS = 256;
/** The pairs of leaves: some for any geometries, and in thin overlap more for each triangle. */
const BASE_PAIRS = 50_000;
const PAIRS_A_TRIANGLE = 64;
const MOST_PAIRS = 20_000_000;

class LocalDepth {
  private readonly best = new Incumbent();
  private readonly cells = new CellSearch(this.best);
  private readonly leaves = new LeafSearch(this.best, this.cells);
  private readonly surface = new SurfaceSearch(this.best);
  private readonly contactNormal = new ContactNormalSearch();
  private readonly hulls = new ConvexPair();
  private readonly region = new Cell();
  private readonly box = createObb();
  private readonly point = new Vector();

  run(pair: SubShapePair, touching: boolean): void {
    const { best } = this;
    const { a, b, result, roundOff } = pair;
    const order = rank(a.geometry) - rank(b.geometry);
    const isSwapped = order > 0 || (order === 0 && b.geometry.size < a.geometry.size);
    const ofA = isSwapped ? best.second : best.first;
    const ofB = isSwapped ? best.first : best.second;
    ofA.start(a.geometry, IDENTITY);
    ofB.start(b.geometry, pair.transform);
    best.size = Math.min(best.first.geometry.size, best.second.geometry.size || Number.POSITIVE_INFINITY);
    const deflection = a.geometry.deflection + b.geometry.deflection;
    // Accuracy far within the deflection of the geometries would add nothing.
    best.tolerance = Math.max(Math.min(pair.tolerance, best.size), deflection / 32, LEAST_TOLERANCE * roundOff);
    best.toBeat = pair.depthToBeat;
    best.limit = pair.depthLimit - pair.radius - deflection - 2 * roundOff;
    let most = this.search(pair, touching);
    while (best.isVoid) {
      ofA.restart();
      ofB.restart();
      most = this.search(pair, touching);
    }

    const { first, second, point, depth } = best.sample;
    const inA = isSwapped ? second : first;
    const inB = isSwapped ? first : second;
    if (touching && depth <= LEAST_TOLERANCE * roundOff) {
      const solid = ofA.geometry.findContactNormal ? ofA.geometry : ofB.geometry;
      if (solid.findContactNormal) solid.findContactNormal(pair);
      else this.contactNormal.run(pair, best.threshold);
      result.distance = 0;
    } else {
      // The normal runs between the nearest points of the two boundaries, where those are well apart.
      const { normal } = result;
      normal.scale(normal.subtract(inA.nearest.pointA, inB.nearest.pointA), Math.sign(depth));
      if (!(normal.length() > Math.abs(depth) / 2 && normal.normalize())) normal.copy(inA.nearest.normal);
      result.distance = Math.min(-depth, 0);
      result.pointA.addScaled(point, normal, isSwapped ? inA.depth : Math.max(inA.depth, 0));
      result.leafA = ofA.givenLeaf(inA.nearest.triangleA);
      result.leafB = ofB.givenLeaf(inB.nearest.triangleA);
    }
    const error = first.nearest.error + second.nearest.error;
    const trimming = ofA.trimmingError + ofB.trimmingError;
    result.lower = Math.min(-most, result.distance - error) - trimming;
    result.upper = Math.max(result.distance, -depth) + error + trimming;
  }

  /** Finds the best point, and returns the most that the depth can be. */
  private search(pair: SubShapePair, touching: boolean): number {
    const { best } = this;
    best.clear();
    if (touching) best.try(pair.result.pointA);
    this.trySamplePoints(best.first, best.second);
    this.trySamplePoints(best.second, best.first);
    best.climb(Math.max(FIRST_STEP * best.size, best.sample.depth));
    // An infinite threshold asks for any contact, unmeasured.
    const most = best.threshold === Number.POSITIVE_INFINITY || best.isVoid ? best.threshold : this.prove(pair);
    best.center(pair.roundOff);
    return most;
  }

  /** A connected part that lies inside the other geometry has no contact to start from. */
  private trySamplePoints({ geometry: { samplePoints }, transform }: Sampler, other: Sampler): void {
    const { point } = this;
    for (let at = 0; at < samplePoints.length && other.geometry.solid; at += 3) {
      transform.transformPoint(point.load(samplePoints, at), point);
      if (!other.geometry.contains(other.transform.inverseTransformPoint(point, point))) continue;
      this.best.try(transform.transformPoint(point.load(samplePoints, at), point));
    }
  }

  private prove(pair: SubShapePair): number {
    const { best } = this;
    const { first, second } = best;
    const { point } = best.sample;
    const known =
      first.geometry.maxDepth?.(pair, point) ?? second.geometry.maxDepth?.(pair, point) ?? Number.POSITIVE_INFINITY;
    if (known <= best.threshold) return known;
    for (const side of [first, second]) side.facets = side.geometry.solid ? (side.geometry.facets?.() ?? null) : null;
    if (first.geometry.kind === GeometryKind.Implicit && !first.geometry.solid)
      return this.surface.run(MOST_SURFACE_CELLS);
    const core = first.geometry.kind === GeometryKind.Convex ? (first.geometry.convexHull?.() ?? null) : null;
    if (second.triangles === null || (first.triangles ?? core) === null) return Math.min(known, this.searchCells());

    const isThick = best.threshold > THICK * best.size;
    const most = isThick ? this.searchCells() : Number.POSITIVE_INFINITY;
    if (most <= best.threshold) return most;
    const count = isThick ? 0 : (first.triangles?.triangleCount ?? 0) + second.triangles.triangleCount;
    const budget = Math.min(BASE_PAIRS + PAIRS_A_TRIANGLE * count, MOST_PAIRS);
    if (this.leaves.run(core, second.triangles, budget, pair.roundOff)) return best.threshold;
    return isThick ? Math.max(most, best.threshold) : this.searchCells();
  }

  /** Searches all of the space where the two geometries' boxes meet. */
  private searchCells(): number {
    const { region, box, hulls, best } = this;
    const { first, second, tolerance } = best;
    transformObb(first.geometry.bvh.boxes, 0, first.transform, box);
    region.setBox(box);
    transformObb(second.geometry.bvh.boxes, 0, second.transform, box);
    if (!region.clipToBox(box, tolerance)) return best.threshold;
    first.hull = first.triangles?.convexHull?.() ?? null;
    second.hull = second.triangles?.convexHull?.() ?? null;
    if (first.hull && second.hull) {
      hulls.a = first.hull;
      hulls.b = second.hull;
      hulls.transform.setRelative(first.transform, second.transform);
      // A move that parts the hulls parts what they hold, so no point is deeper.
      if (measure(hulls)) region.key = hulls.distance - hulls.error;
    }
    return this.cells.run(region, first.geometry.solid ? MOST_CELLS : MOST_SURFACE_CELLS);
  }
}

/** Low for the geometries that the search should stay on: those with no inside, then those that are quick to sample. */
function rank({ solid, kind }: Geometry): number {
  if (!solid) return 0;
  return kind === GeometryKind.Convex ? 1 : kind === GeometryKind.Implicit ? 3 : 2;
}

const searches = /* @__PURE__ */ new Scratch(() => new LocalDepth());

/** Fills the result of a pair whose bare geometries overlap. If their boundaries are `touching`, it already says where. */
export function findLocalDepth(pair: SubShapePair, touching: boolean): void {
  searches.get().run(pair, touching);
}
