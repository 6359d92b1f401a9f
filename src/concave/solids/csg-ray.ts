import { Vector } from '../../math/vector.ts';
import { Finding, type RayQuery } from '../../shapes/engine.ts';
import { raycastCore } from '../../solvers/ray.ts';
import { Form } from '../bodies/body.ts';
import type { HalfSpaceBody } from '../bodies/half-space-body.ts';
import { Leaf } from '../bodies/leaf.ts';
import { Descent } from '../walk/descent.ts';
import type { Literal } from './term.ts';

export interface Crossing {
  readonly distance: number;
  /** Against the ray. */
  readonly normal: Vector;
}

/** Every place where a ray crosses the boundary of one of the bodies, nearest first. */
export function findCrossings(literals: readonly Literal[], ray: RayQuery): Crossing[] {
  const crossings: Crossing[] = [];
  const finding = new Finding();
  const local = { origin: new Vector(), direction: new Vector(), maxDistance: Number.POSITIVE_INFINITY, finding };
  const back = { ...local, origin: new Vector(), direction: new Vector() };
  const { origin, direction } = local;
  let descent: Descent | undefined;
  let spare: Leaf | undefined;
  for (const { piece } of literals) {
    const { body, frame, core } = piece;
    const add = (distance: number, outward: Vector): void => {
      const normal = frame.rotate(outward, new Vector());
      if (normal.dot(ray.direction) > 0) normal.negate(normal);
      if (distance > 0 && Number.isFinite(distance)) crossings.push({ distance, normal });
    };
    frame.toLocal(ray.origin, origin);
    frame.unrotate(ray.direction, direction);
    if (body.form === Form.HalfSpace) {
      const { normal } = body as HalfSpaceBody;
      add(-origin.dot(normal) / direction.dot(normal), normal);
    } else if (core === null) {
      descent ??= new Descent();
      spare ??= new Leaf();
      descent.limit = Number.POSITIVE_INFINITY;
      descent.alongRay(body.hierarchy, origin, direction);
      while (descent.next()) {
        if (!raycastCore(body.leaf(descent.leaf, spare), local)) continue;
        spare.triangle.prepare();
        if (spare.triangle.hasArea) add(finding.distance, spare.triangle.normal);
      }
    } else if (raycastCore(core, local)) {
      add(finding.distance, finding.normal);
      // The way out is the way in of a ray that comes back from beyond.
      const beyond = finding.distance + 3 * core.size;
      back.origin.addScaled(origin, direction, beyond);
      back.direction.negate(direction);
      if (raycastCore(core, back)) add(beyond - finding.distance, finding.normal);
    }
  }
  return crossings.sort((p, q) => p.distance - q.distance);
}
