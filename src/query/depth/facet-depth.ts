// The depth of two surfaces, of which one or both are curved and so have no triangles of their own.
//
// Triangles that overlap by d still cross after any move shorter than d. By Brouwer's fixed-point theorem, so do the
// surfaces that they stand in for, after any move shorter than d less the deflections.

import { Scratch } from '../../core/context.ts';
import { SubShape } from '../../geometry/sub-shapes.ts';
import { isImplicit } from '../dispatch.ts';
import { SubShapePair } from '../sub-shape-pair.ts';
import { DeepestLeaves } from '../visitors/leaves.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({ faceted: new SubShapePair(), deepest: new DeepestLeaves() }));

/** The pair's result says where the surfaces touch. It is replaced if the facets prove a depth. */
export function findFacetDepth(pair: SubShapePair): void {
  const { faceted, deepest } = scratch.get();
  const [a, b] = [withFacets(pair.a), withFacets(pair.b)];
  if (a === null || b === null) return;
  faceted.set(a, b).transform.copy(pair.transform);
  faceted.roundOff = pair.roundOff;
  if (!deepest.run(faceted)) return;
  const found = faceted.result;
  const distance = found.upper + a.geometry.deflection + b.geometry.deflection;
  if (distance >= 0) return;
  const { result } = pair;
  result.distance = result.upper = distance;
  result.lower = found.lower;
  result.normal.copy(found.normal);
  result.pointA.copy(found.pointA);
  result.leafA = found.leafA;
  result.leafB = found.leafB;
}

function withFacets({ geometry }: SubShape): SubShape | null {
  const triangles = isImplicit(geometry) ? geometry.facets() : geometry;
  return triangles && new SubShape(triangles);
}
