// Closed forms for a line through each primitive. The span's origin is measured from the core's centre.
import { Vector } from '../../math/vector.ts';
import { type Core, Kind } from '../core.ts';
import type { Span } from './span.ts';

// No user code runs in here, so this memory needs no nesting.
const start = /* @__PURE__ */ new Vector();
const heading = /* @__PURE__ */ new Vector();
const axis = /* @__PURE__ */ new Vector();

/** Cuts the span down to the inside of a primitive. Returns false for a core that has no closed form. */
export function clipToPrimitive(span: Span, core: Core): boolean {
  const { kind, extent, radius } = core;
  span.open();
  if (radius > 0) {
    if (kind === Kind.Point) clipToBall(span, core, start.copy(span.origin));
    else if (kind === Kind.Segment) clipToCapsule(span, core);
    return kind === Kind.Point || kind === Kind.Segment;
  }
  if (kind === Kind.Box) {
    for (let i = 0; i < 3; i++) span.clipToSlab(i, extent);
    return true;
  }
  // A flattened quadric has no equation.
  if (!(extent.x > 0 && extent.y > 0 && extent.z > 0)) return false;
  if (kind === Kind.Ellipsoid) clipToEllipsoid(span, extent);
  else if (kind === Kind.Cylinder || kind === Kind.Cone) clipToAxial(span, core);
  else return false;
  return true;
}

function setRoundQuadric(span: Span, from: Vector, along: Vector): void {
  span.square = along.x * along.x + along.y * along.y + along.z * along.z;
  span.halfLinear = along.x * from.x + along.y * from.y + along.z * from.z;
  span.constantTerm = from.x * from.x + from.y * from.y + from.z * from.z;
}

/** The line starts at `from`, measured from the ball's centre, and is seen moving by `along`. */
function clipToBall(span: Span, { radius }: Core, from: Vector, along: Vector = span.direction): void {
  setRoundQuadric(span, from, along);
  span.constantTerm -= radius * radius;
  if (!span.clipToQuadric(false)) return;
  span.normal.x = from.x + span.enter * along.x;
  span.normal.y = from.y + span.enter * along.y;
  span.normal.z = from.z + span.enter * along.z;
}

function clipToEllipsoid(span: Span, radii: Vector): void {
  axis.x = 1 / radii.x;
  axis.y = 1 / radii.y;
  axis.z = 1 / radii.z;
  setRoundQuadric(span, start.multiply(span.origin, axis), heading.multiply(span.direction, axis));
  span.constantTerm -= 1;
  if (span.clipToQuadric(false)) span.normal.multiply(start.multiply(span.entryPoint(start), axis), axis);
}

/** The side of a cylinder or cone is where the distance from the axis equals `width - taper * y`. */
function clipToAxial(span: Span, { kind, extent, center }: Core): void {
  const { origin, direction, normal } = span;
  origin.y += center.y;
  const taper = kind === Kind.Cone ? extent.x / (2 * extent.y) : 0;
  const width = kind === Kind.Cone ? taper * (extent.y - origin.y) : extent.x;
  const narrowing = taper * direction.y;
  span.square = direction.x * direction.x + direction.z * direction.z - narrowing * narrowing;
  span.halfLinear = direction.x * origin.x + direction.z * origin.z + width * narrowing;
  span.constantTerm = origin.x * origin.x + origin.z * origin.z - width * width;
  span.clipToSlab(1, extent);
  if (!span.clipToQuadric(direction.y < 0)) return;
  const { x, z } = span.entryPoint(normal);
  normal.y = taper * Math.sqrt(x * x + z * z);
}

/** A line enters the endless tube first. If that is past an end, it enters the ball at that end or nothing. */
function clipToCapsule(span: Span, core: Core): void {
  const { origin, direction } = span;
  const { extent } = core;
  if (!axis.copy(extent).normalize()) axis.set(0, 1, 0);
  start.cross(start.cross(axis, origin), axis);
  clipToBall(span, core, start, heading.cross(heading.cross(axis, direction), axis));
  if (span.enter > span.exit) return;

  const half = axis.x * extent.x + axis.y * extent.y + axis.z * extent.z;
  const height = axis.x * origin.x + axis.y * origin.y + axis.z * origin.z;
  const climb = axis.x * direction.x + axis.y * direction.y + axis.z * direction.z;
  const exitHeight = height + span.exit * climb;
  const enterHeight = height + span.enter * climb;
  let { enter, exit } = span;
  // The exit goes first, so that the normal left behind is the entry's.
  if (Math.abs(exitHeight) > half) {
    heading.copy(span.normal);
    clipToEnd(span, core, exitHeight > 0);
    span.normal.copy(heading);
    exit = span.exit;
  }
  if (Math.abs(enterHeight) > half) {
    clipToEnd(span, core, enterHeight > 0);
    enter = span.enter;
  }
  span.enter = enter;
  span.exit = exit;
}

function clipToEnd(span: Span, core: Core, upper: boolean): void {
  span.open();
  clipToBall(span, core, upper ? start.subtract(span.origin, core.extent) : start.add(span.origin, core.extent));
}
