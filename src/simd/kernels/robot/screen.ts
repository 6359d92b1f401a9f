// The cheap tests of src/robot/collision/pair-test.ts, for one pair in four poses. Every threshold is widened by a bound
// on the round-off, so that what float32 proves is true. NaN proves nothing.

import { LaneKind, ShapeField } from '../../layout';
import { Addresses } from '../gather';
import {
  abs,
  add,
  and,
  bitsOf,
  div,
  less,
  max,
  min,
  mul,
  mulAdd,
  neg,
  or,
  REGISTER,
  splat,
  sqrt,
  sub,
  tiny,
  unless,
} from '../lanes';
import { Core } from '../support';
import { dot, Vec } from '../vector';
import { numberAt, Transform, transformOf, vectorAt } from './kinematics';
import { FLOAT_ROUND_OFF, GeomField } from './layout';

/** The present poses and pair. `touching` and `undecided` are masks. */
@unmanaged
class State {
  margin: v128;
  limit: v128;
  touching: v128;
  undecided: v128;
  /** Counts the groups of poses in twos. */
  revision: u32;
}

export const state = changetype<State>(memory.data(80, 16));

/** As `PlacedAt`: no revision is odd. */
const NOT_YET: u32 = 1;
const FOR_GOOD: u32 = 3;

/** In B's model space: a point, and the direction to go from it into B's box or cylinder. */
const point = changetype<Vec<f32>>(memory.data(48, 16));
const inward = changetype<Vec<f32>>(memory.data(48, 16));

function placedOf(geom: usize): Transform {
  return changetype<Transform>(geom + GeomField.Placed);
}

function centerOf(geom: usize): Vec<f32> {
  return changetype<Vec<f32>>(geom + GeomField.PlacedCenter);
}

function coreOf(geom: usize): Core<f32> {
  return changetype<Core<f32>>(geom + GeomField.Core);
}

function hullOf(geom: usize): usize {
  const hull: usize = load<u32>(geom, GeomField.Hull);
  return hull !== 0 && load<i32>(hull, ShapeField.Kind) !== LaneKind.None ? hull : 0;
}

/** Once for each record that the host has written. A geom that the root carries is placed for good. */
export function prepare(geom: usize, isStill: bool): void {
  const hull = hullOf(geom);
  store<u32>(geom, hull as u32, GeomField.Hull);
  if (hull !== 0) {
    const records = Addresses.temporary<f32>();
    for (let lane: usize = 0; lane < 4; lane++) records.set(lane, hull);
    coreOf(geom).gather(load<i32>(hull, ShapeField.Kind), records);
  }
  store<u32>(geom, NOT_YET, GeomField.PlacedAt);
  placeCenter(geom);
  const rotation = place(geom).rotation;
  if (isStill) store<u32>(geom, FOR_GOOD, GeomField.PlacedAt);

  const extent = vectorAt(geom + GeomField.Min, Vec.temporary<f32>());
  const half = vectorAt(geom + GeomField.Max, Vec.temporary<f32>());
  half.scale(half.subtract(half, extent), splat<f32>(0.5 + FLOAT_ROUND_OFF));
  rotation.reachOf(half, extent);
  for (let axis: usize = 0; axis < 3; axis++) {
    store<f32>(geom + 4 * axis, isStill ? load<f32>(changetype<usize>(extent) + REGISTER * axis) : 0, GeomField.Extent);
  }
  const padding = isStill ? load<f32>(geom, GeomField.Rounding) : load<f32>(geom, GeomField.Radius);
  store<f32>(geom, padding + load<f32>(geom, GeomField.RoundOff), GeomField.Padding);
}

/** Whether in any lane A's bounding sphere comes within `limit` of B's bound along the root's axes. */
export function isNear(a: usize, b: usize, limit: v128): bool {
  const zero = splat<f32>(0);
  const x = max<f32>(zero, sub<f32>(abs<f32>(sub<f32>(centerOf(a).x, centerOf(b).x)), numberAt(b + GeomField.Extent)));
  const y = max<f32>(
    zero,
    sub<f32>(abs<f32>(sub<f32>(centerOf(a).y, centerOf(b).y)), numberAt(b + GeomField.Extent + 4)),
  );
  const z = max<f32>(
    zero,
    sub<f32>(abs<f32>(sub<f32>(centerOf(a).z, centerOf(b).z)), numberAt(b + GeomField.Extent + 8)),
  );
  const radii = load<f32>(a, GeomField.Radius) + load<f32>(a, GeomField.RoundOff) + load<f32>(b, GeomField.Padding);
  const reach = add<f32>(limit, f32x4.splat(radii));
  return bitsOf<f32>(less<f32>(mul<f32>(reach, reach), dot<f32>(x, y, z, x, y, z))) !== 15;
}

export function placeCenter(geom: usize): void {
  const center = centerOf(geom);
  transformOf(load<u32>(geom, GeomField.Joint)).transformPoint(vectorAt(geom + GeomField.Center, center), center);
}

function place(geom: usize): Transform {
  const placedAt = load<u32>(geom, GeomField.PlacedAt);
  if (placedAt !== state.revision && placedAt !== FOR_GOOD) {
    store<u32>(geom, state.revision, GeomField.PlacedAt);
    placedOf(geom).setProduct(transformOf(load<u32>(geom, GeomField.Joint)), geom + GeomField.Local);
  }
  return placedOf(geom);
}

/** Adds to `state.touching` and `state.undecided`, in the lanes that are `open`. */
export function screen(a: usize, b: usize, open: v128): void {
  const roundOff = add<f32>(numberAt(a + GeomField.RoundOff), numberAt(b + GeomField.RoundOff));
  const limit = add<f32>(state.limit, roundOff);
  const margin = sub<f32>(state.margin, roundOff);
  const placedB = place(b);
  placedB.inverseTransformPoint(centerOf(a), point);
  const distance = inline.always(project(b));
  open = unless(open, less<f32>(limit, sub<f32>(distance, numberAt(a + GeomField.Radius))));
  const isPrimitive = load<u32>(b, GeomField.IsPrimitive) !== 0;
  if (isPrimitive) open = takeHits(open, less<f32>(add<f32>(distance, numberAt(a + GeomField.CenterDistance)), margin));
  if (!v128.any_true(open) || screenChildren(a, b, open)) return;

  if (load<u32>(a, GeomField.Hull) !== 0) {
    // Lanes that are done all look up the same cell of the support field, which spares the cache.
    inward.mask(inward, open);
    const direction = Vec.temporary<f32>();
    let height = add<f32>(distance, inward.dot(point));
    if (!isPrimitive && load<u32>(b, GeomField.Hull) !== 0)
      height = inward.dot(support(b, direction.scale(inward, splat<f32>(-1))));
    const placedA = place(a);
    placedA.rotation.applyTransposed(placedB.rotation.apply(inward, direction), direction);
    placedB.inverseTransformPoint(placedA.transformPoint(support(a, direction), point), point);
    open = unless(open, less<f32>(limit, sub<f32>(height, inward.dot(point))));
    if (isPrimitive && v128.any_true(open)) open = takeHits(open, less<f32>(project(b), margin));
  }
  state.undecided = or(state.undecided, open);
}

/** Returns the lanes that stay open. */
function takeHits(open: v128, hits: v128): v128 {
  state.touching = or(state.touching, and(open, hits));
  return unless(open, hits);
}

/** Opens the larger compound. Returns false if neither geom is one. */
function screenChildren(a: usize, b: usize, open: v128): bool {
  const hasA = load<u32>(a, GeomField.FirstChild) !== 0;
  const hasB = load<u32>(b, GeomField.FirstChild) !== 0;
  if (!hasA && !hasB) return false;
  const opensA = hasA && (!hasB || load<f32>(a, GeomField.Radius) >= load<f32>(b, GeomField.Radius));
  const end: usize = load<u32>(opensA ? a : b, GeomField.EndOfChildren);
  for (let child: usize = load<u32>(opensA ? a : b, GeomField.FirstChild); child < end; child += GeomField.Bytes) {
    if (opensA) placeCenter(child);
    screen(opensA ? child : a, opensA ? b : child, open);
  }
  return true;
}

/** The point of a geom's hull that is farthest along a unit direction, in its model space. */
function support(geom: usize, direction: Vec<f32>): Vec<f32> {
  const hull: usize = load<u32>(geom, GeomField.Hull);
  const corner = Vec.temporary<f32>();
  const center = Vec.temporary<f32>();
  coreOf(geom).support(load<i32>(hull, ShapeField.Kind), direction, corner);
  center.set(
    wideAt(hull + ShapeField.Center),
    wideAt(hull + ShapeField.Center + 8),
    wideAt(hull + ShapeField.Center + 16),
  );
  return corner.addScaled(corner.add(corner, center), direction, wideAt(hull + ShapeField.Center + 24));
}

function wideAt(address: usize): v128 {
  return splat<f32>(load<f64>(address));
}

/** Returns the signed distance from `point` to the geom's box or cylinder, and sets `inward`, which is zero inside. */
function project(geom: usize): v128 {
  const x = point.x;
  const y = point.y;
  const z = point.z;
  let outside = beyond(y, geom + 4);
  inward.y = toward(y, geom + 4);
  if (load<u32>(geom, GeomField.IsCylinder) !== 0) {
    const radial = sqrt<f32>(mulAdd<f32>(x, x, mulAdd<f32>(z, z, tiny<f32>())));
    const past = sub<f32>(radial, numberAt(geom + GeomField.Max));
    const share = div<f32>(min<f32>(neg<f32>(past), splat<f32>(0)), radial);
    inward.x = mul<f32>(x, share);
    inward.z = mul<f32>(z, share);
    outside = max<f32>(outside, past);
  } else {
    inward.x = toward(x, geom);
    inward.z = toward(z, geom + 8);
    outside = max<f32>(outside, max<f32>(beyond(x, geom), beyond(z, geom + 8)));
  }
  const length = inward.length();
  inward.scale(inward, div<f32>(splat<f32>(1), add<f32>(length, splat<f32>(1e-18))));
  return sub<f32>(add<f32>(length, min<f32>(outside, splat<f32>(0))), numberAt(geom + GeomField.Rounding));
}

/** How far a coordinate is past the nearer side of the box. `axis` is the record's address, moved on to that axis. */
function beyond(coordinate: v128, axis: usize): v128 {
  return max<f32>(
    sub<f32>(numberAt(axis + GeomField.Min), coordinate),
    sub<f32>(coordinate, numberAt(axis + GeomField.Max)),
  );
}

function toward(coordinate: v128, axis: usize): v128 {
  return sub<f32>(
    min<f32>(max<f32>(coordinate, numberAt(axis + GeomField.Min)), numberAt(axis + GeomField.Max)),
    coordinate,
  );
}
