// The closed form for two boxes: the separating axis test on their fifteen axes, then points that confirm it.
import { Axis, axisOfB } from '../../math/box-box.ts';
import { Vector } from '../../math/vector.ts';
import { support } from '../support.ts';
import type { Cso } from './cso.ts';
import { offsetFromBox } from './thin-forms.ts';
import { SHORTEST_OFFSET } from './tolerances.ts';

/** The first corner of one box or the other is nearly always right. After this many, GJK takes over. */
const MOST_CORNERS = 4;

// No user code runs in here, so this memory needs no nesting.
const corner = /* @__PURE__ */ new Vector();
const edgeA = /* @__PURE__ */ new Vector();
const edgeB = /* @__PURE__ */ new Vector();
const offset = /* @__PURE__ */ new Vector();

function axisOfA(i: number, out: Vector): Vector {
  out.x = +(i === 0);
  out.y = +(i === 1);
  out.z = +(i === 2);
  return out;
}

/** Sets the CSO's normal to the axis that `findBoxAxis` has just returned. */
export function aimAlongBoxAxis({ normal, transform: { origin } }: Cso, axis: number): void {
  if (axis < Axis.FaceB) axisOfA(axis, normal);
  else if (axis < Axis.Edges) axisOfB(axis - Axis.FaceB, normal);
  else normal.cross(axisOfA(((axis - Axis.Edges) / 3) | 0, edgeA), axisOfB(axis % 3, edgeB)).normalize();
  if (normal.x * origin.x + normal.y * origin.y + normal.z * origin.z < 0) normal.negate(normal);
}

/** Looks for points on the two boxes that face each other along the normal. If there are, the gap is the answer. */
export function findBoxWitness(cso: Cso, axis: number): boolean {
  const { a, b, transform, normal, witness, lower: gap } = cso;
  support(a, normal, witness);
  if (axis < Axis.FaceB || axis >= Axis.Edges) {
    support(b, corner.negate(transform.unrotate(normal, corner)), corner);
    transform.transformPoint(corner, corner);
    if (axis >= Axis.Edges) slideToCrossing(witness);
    else {
      witness.x = corner.x - gap * normal.x;
      witness.y = corner.y - gap * normal.y;
      witness.z = corner.z - gap * normal.z;
    }
  }

  const { x: ax, y: ay, z: az } = a.extent;
  const slack = 2 * cso.roundOff;
  if (Math.abs(witness.x) - ax > slack || Math.abs(witness.y) - ay > slack || Math.abs(witness.z) - az > slack) {
    return false;
  }
  corner.x = witness.x + gap * normal.x;
  corner.y = witness.y + gap * normal.y;
  corner.z = witness.z + gap * normal.z;
  const { x, y, z } = transform.inverseTransformPoint(corner, corner);
  return Math.abs(x) - b.extent.x <= slack && Math.abs(y) - b.extent.y <= slack && Math.abs(z) - b.extent.z <= slack;
}

/** Moves a corner of A along `edgeA` to where it passes B's edge through `corner`. */
function slideToCrossing(point: Vector): void {
  const { x, y, z } = corner.subtract(corner, point);
  // The plane that holds B's edge and the normal.
  const across = corner.cross(edgeB, corner.cross(edgeA, edgeB));
  const slide =
    (across.x * x + across.y * y + across.z * z) / (across.x * edgeA.x + across.y * edgeA.y + across.z * edgeA.z);
  point.x += slide * edgeA.x;
  point.y += slide * edgeA.y;
  point.z += slide * edgeA.z;
}

/**
 * For boxes that are apart, with no face or crossing to give the gap: one of the nearest points is then a corner. Tries
 * the corner that faces the other box, on each in turn. It is the nearest if it also faces its own nearest point there
 * (Lin and Canny 1991).
 */
export function findNearestCorner(cso: Cso): boolean {
  const { a, b, transform, normal, direction, witness } = cso;
  direction.copy(normal);
  for (let tried = 0; tried < MOST_CORNERS; tried++) {
    const ofA = tried % 2 === 0;
    if (ofA) {
      support(a, direction, corner);
      offsetFromBox(transform.inverseTransformPoint(corner, offset), b.extent, offset);
      direction.negate(transform.rotate(offset, offset));
    } else {
      support(b, corner.negate(transform.unrotate(direction, corner)), corner);
      offsetFromBox(transform.transformPoint(corner, witness), a.extent, direction);
      transform.unrotate(direction, offset);
    }
    if ((+(corner.x * offset.x > 0) | +(corner.y * offset.y > 0) | +(corner.z * offset.z > 0)) !== 0) continue;
    const distance = direction.length();
    if (distance <= SHORTEST_OFFSET * cso.scale) return false;
    if (ofA) witness.copy(corner);
    else witness.subtract(witness, direction);
    normal.scale(direction, 1 / distance);
    cso.lower = distance;
    return true;
  }
  return false;
}
