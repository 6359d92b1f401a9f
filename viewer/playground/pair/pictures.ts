// The two pictures that the pair and solver views share: the shapes, which can be dragged, and their difference.
import { raycast } from 'osculate';
import { closestPoint } from 'osculate/2d';
import { Box3, Plane, Quaternion, type Ray, Vector3 } from 'three';
import { PALETTE } from '../../shared/palette.ts';
import type { Pane } from '../drawing/pane.ts';
import type { Pen } from '../drawing/pen.ts';
import { boxAround, type Placed, supportOf, toCollider, toList } from '../library.ts';
import type { Page } from '../page.ts';
import { followDifference, hullOf, type Pair, reshape } from './pair.ts';

export const ORIGIN: Readonly<Vector3> = new Vector3();
export const SIDE_COLORS = [PALETTE.a, PALETTE.b];

/** How near the pointer must be to a knob, in pixels. */
const GRIP = 16;

export interface PairPictures {
  /** Runs the view's queries, after every change. */
  update(): void;
  overShapes(pen: Pen): void;
  /** Draws A − B, of the hulls where a shape is concave, and what goes with it. */
  overDifference(pen: Pen, difference: Placed): void;
}

export function showPair(page: Page, signal: AbortSignal, { update, overShapes, overDifference }: PairPictures): void {
  const { pair, dimensions } = page;
  const [left, right] = page.panes;
  const follow = followDifference();
  const difference = (): Placed => follow(reshape(pair.bodies, hullOf));
  const frame = (): void => {
    const shapes = new Box3();
    for (const body of pair.bodies) shapes.union(boxAround(toCollider(body))).expandByPoint(knobOf(body, pair));
    left.frame(shapes, 0.92);
    // The margin leaves room for a probe's arrow and for labels.
    right.frame(
      boxAround(toCollider(difference()))
        .expandByPoint(ORIGIN)
        .expandByScalar(pair.size / 2),
      0.76,
    );
  };
  left.show({
    title: 'The shapes',
    hint: `Drag a shape to move it, or its knob to turn it.${dimensions === 3 ? ' Drag elsewhere to orbit.' : ''}`,
    dimensions,
    draw(pen: Pen): void {
      for (const [side, body] of pair.bodies.entries()) drawBody(pen, body, side, pair);
      overShapes(pen);
    },
    grab: (event) => grab(pair, left, event),
    release: frame,
  });
  right.show({
    title: '',
    hint: 'Every point of A minus every point of B.',
    dimensions,
    draw(pen: Pen): void {
      drawAxes(pen, dimensions, pair.size);
      pen.explain('patch', PALETTE.purple, pair.isConvex ? 'A − B' : 'hull of A − hull of B');
      overDifference(pen, difference());
      pen.dot(ORIGIN, pen.ink);
      pen.label(ORIGIN, 'origin', 17);
    },
  });
  const refresh = (): void => {
    update();
    right.title = pair.isConvex
      ? 'Their Minkowski difference, A\u00a0−\u00a0B'
      : 'The difference of their convex hulls';
    if (!left.isDragging) frame();
    left.redraw();
    right.redraw();
  };
  pair.addEventListener('change', refresh, { signal });
  refresh();
}

function drawAxes(pen: Pen, dimensions: number, length: number): void {
  for (let axis = 0; axis < dimensions; axis++) {
    const end = new Vector3().setComponent(axis, length);
    pen.line(end.clone().negate(), end, { color: pen.ink, width: 1, opacity: 0.2 });
  }
}

function knobOf({ shape, position, rotation }: Placed, pair: Pair): Vector3 {
  const top = supportOf({ shape: hullOf(shape) }, new Vector3(0, 1, 0)).y;
  return new Vector3(0, Math.max(top, 0) + pair.size / 4, 0).applyQuaternion(rotation).add(position);
}

function drawBody(pen: Pen, body: Placed, side: number, pair: Pair): void {
  const [color, knob] = [SIDE_COLORS[side], knobOf(body, pair)];
  pen.shape(body, color);
  pen.explain('patch', color, 'AB'[side]);
  if (hullOf(body.shape) !== body.shape) {
    pen.shape({ ...body, shape: hullOf(body.shape) }, PALETTE.neutral, 0.12);
    pen.explain('patch', PALETTE.neutral, 'convex hull');
  }
  pen.line(body.position, knob, { color, width: 1.5, dashed: true });
  pen.dot(knob, pen.paper, 6.5, color);
  pen.label(body.position, 'AB'[side], 0);
}

/** How far along a ray a body is met. */
function reach(body: Placed, { origin, direction }: Ray): number {
  const collider = toCollider(body) as never;
  if (body.shape.dimensions === 2) return closestPoint(collider, toList(origin, 2)).distance <= 0 ? 1 : Infinity;
  return raycast(collider, { origin: origin.toArray(), direction: direction.toArray() })?.distance ?? Infinity;
}

/** The grabbed point follows the pointer in the plane that faces it: by a turn for a knob or with Shift, else by a move. */
function grab(pair: Pair, pane: Pane, event: PointerEvent): ((ray: Ray) => void) | null {
  const ray = pane.rayAt(event);
  const knob = pair.bodies.findIndex((body) => pane.gapTo(event, knobOf(body, pair)) < GRIP);
  const reaches = pair.bodies.map((body) => reach(body, ray));
  const side = knob >= 0 ? knob : Number(reaches[1] <= reaches[0]);
  if (knob < 0 && reaches[side] === Infinity) return null;

  const body = pair.bodies[side];
  const held =
    knob >= 0 ? ray.closestPointToPoint(knobOf(body, pair), new Vector3()) : ray.at(reaches[side], new Vector3());
  const plane = new Plane().setFromNormalAndCoplanarPoint(ray.direction, held);
  const { position, rotation } = body;
  const arm = (point: Vector3): Vector3 => point.clone().sub(position).normalize();
  return (next) => {
    const point = next.intersectPlane(plane, new Vector3()) ?? held;
    if (knob < 0 && !event.shiftKey) {
      pair.edit(side, { position: point.clone().sub(held).add(position) });
      return;
    }
    // In the plane even a half turn must be about z.
    const [from, to, turn] = [arm(held), arm(point), new Quaternion()];
    if (body.shape.dimensions === 3) turn.setFromUnitVectors(from, to);
    else turn.setFromAxisAngle(new Vector3(0, 0, 1), Math.atan2(to.y, to.x) - Math.atan2(from.y, from.x));
    pair.edit(side, { rotation: turn.multiply(rotation) });
  };
}
