// GJK's first simplex, when there is no cache to give one.
//
// Near contact, plain GJK turns from its first point straight at the origin, which is nearly sideways, and then
// spends several steps coming back. On a round shape a part of that turn lands close to the answer at once.
import { Kind } from '../core.ts';
import { type Cso, Solver } from './cso.ts';
import type { Simplex } from './simplex.ts';

/** The first turn aims at a place this many sizes beyond the origin, and the second at a share of that. Measured. */
const FIRST_LEAD = 0.25;
const SECOND_SHARE = 0.3;

/** Leaves a simplex and a direction to go on from. Returns false if a probe has already proved the shapes apart. */
export function open(cso: Cso, simplex: Simplex): boolean {
  const { a, b, direction, normal } = cso;
  cso.solver = Solver.Gjk;
  cso.aimAtCenters();
  // The kinds before `Field` have a few corners, and a part of a turn would only find the same one again.
  let lead = FIRST_LEAD * ((a.kind >= Kind.Field ? a.size : 0) + (b.kind >= Kind.Field ? b.size : 0));
  if (lead === 0) return true;
  for (let count = 1; ; count++) {
    cso.probe();
    if (cso.gap > cso.apartAbove) return false;
    cso.keep();
    simplex.reset(count, 0, 3, 6);
    if (count === 3 || simplex.isTouching()) return true;
    direction.x = simplex.distance * direction.x + lead * normal.x;
    direction.y = simplex.distance * direction.y + lead * normal.y;
    direction.z = simplex.distance * direction.z + lead * normal.z;
    if (!direction.normalize()) direction.copy(normal);
    lead *= SECOND_SHARE;
  }
}
