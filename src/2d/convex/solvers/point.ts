// The signed distance from a core to a point.

import { Scratch } from '../../../core/context.ts';
import { Transform } from '../../math/transform.ts';
import type { Vector } from '../../math/vector.ts';
import { type Core, polygonCore } from '../core.ts';
import type { QueryResult } from '../result.ts';
import { csos } from './cso.ts';
import { separate } from './separate.ts';
import { POLYGON_TOLERANCE } from './tolerances.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({
  dot: polygonCore([0, 0], 0),
  model: new Transform(),
  at: new Transform(),
}));

/** In model space: sets the signed `distance`, `error`, the boundary point `pointA` and the outward `normal`. */
export function closestOnCore(core: Core, point: Vector, out: QueryResult): void {
  const { dot, model, at } = scratch.get();
  at.origin.copy(point);
  const cso = csos.get().set(core, model, dot, at);
  // A point of a curve is found only to the square root of the tolerance, and here the point is what is wanted.
  cso.tolerance = POLYGON_TOLERANCE * core.size + cso.roundOff;
  cso.aimAtCenter();
  separate(cso);
  cso.report(model, out);
}
