import { Vector } from '../../math/vector.ts';
import { Finding, type RayQuery } from '../../shapes/engine.ts';
import { raycastCore } from '../../solvers/ray.ts';
import { Form, hitAtOrigin } from '../bodies/body.ts';
import type { HalfSpaceBody } from '../bodies/half-space-body.ts';
import { Leaf } from '../bodies/leaf.ts';
import { Box } from '../walk/box.ts';
import { Descent } from '../walk/descent.ts';
import type { CsgBody } from './csg-body.ts';
import type { Literal } from './term.ts';

const MOST_RAY_STEPS = 64;

interface Crossing {
  readonly distance: number;
  /** Against the ray. */
  readonly normal: Vector;
}

/** The hit is the first crossing of a body's boundary that has the solid behind it. */
export function raycastCsg(solid: CsgBody, ray: RayQuery, radius: number): boolean {
  const { origin, direction, maxDistance, finding } = ray;
  if (solid.contains(origin)) return hitAtOrigin(ray);
  const point = new Vector();
  const crossings = findCrossings(solid.literals, ray);
  let hit = crossings.find(({ distance }, i) => {
    const next = crossings[i + 1]?.distance ?? 2 * distance + solid.size;
    return distance <= maxDistance && solid.contains(point.addScaled(origin, direction, (distance + next) / 2));
  });
  const { boxes } = solid.hierarchy;
  const farthest = point.subtract(point.load(boxes), origin).length() + boxes[Box.Size] + radius;
  // Grown by a radius, the solid is a union of balls. The ray backs out of the nearest until it is clear of them all.
  let end = hit?.distance ?? Math.min(maxDistance, farthest);
  for (let step = 0; radius > 0 && step < MOST_RAY_STEPS; step++) {
    const found = solid.search(solid.all, [origin, point.addScaled(origin, direction, end)], radius);
    if (found === null || (hit && found.distance > radius - found.error)) break;
    const along = point.subtract(found.pointA, origin).dot(direction);
    const aside = point.addScaled(point, direction, -along).length();
    end = along - Math.sqrt(Math.max(radius * radius - aside * aside, 0));
    if (end <= 0) return hitAtOrigin(ray);
    const normal = new Vector().subtract(point.addScaled(origin, direction, end), found.pointA);
    normal.normalize();
    hit = { distance: end, normal };
  }
  if (!hit) return false;
  finding.distance = hit.distance;
  finding.normal.copy(hit.normal);
  finding.triangleA = -1;
  return true;
}

/** Every place where a ray crosses the boundary of one of the bodies, nearest first. */
function findCrossings(literals: readonly Literal[], ray: RayQuery): Crossing[] {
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
