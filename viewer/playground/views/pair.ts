import type { Manifold, Separation } from 'osculate';
import { Vector3 } from 'three';
import { type Child, el } from '../../shared/dom.ts';
import { PALETTE } from '../../shared/palette.ts';
import type { Pen } from '../drawing/pen.ts';
import { LIBRARIES, type Placed, toCollider, toVector } from '../library.ts';
import type { Page, View } from '../page.ts';
import { pairControls } from '../pair/controls.ts';
import { hullOf, reshape } from '../pair/pair.ts';
import { ORIGIN, SIDE_COLORS, showPair } from '../pair/pictures.ts';
import { formatDirection, formatNumber, Readout } from '../widgets.ts';

/** Points this near, as a share of the pair's size, count as contacts: a drag never lands on exact touching. */
const MARGIN = 0.04;
const MOST_MANIFOLDS = 200;

export const pairView: View = {
  title: 'Pair',
  lesson: () =>
    'Two shapes touch exactly when their difference holds the origin. The way from the origin to its boundary is ' +
    'their gap, or the least move that parts them.',

  open(page: Page, signal: AbortSignal): Child[] {
    const { pair } = page;
    const library = LIBRARIES[page.dimensions];
    const readout = new Readout();
    const note = el('p', { className: 'muted' }, 'A shape is concave, so the difference shown is that of the hulls.');
    const measure = ([a, b]: Placed[]): Separation<number[]> => library.distance(toCollider(a), toCollider(b));
    let separation: Separation<number[]>;
    let ofHulls: Separation<number[]>;
    let manifolds: Manifold<number[]>[];

    showPair(page, signal, {
      update(): void {
        const [a, b] = pair.bodies.map(toCollider);
        const areConvex = pair.bodies.every(({ shape }) => hullOf(shape) === shape);
        separation = measure(pair.bodies);
        ofHulls = areConvex ? separation : measure(reshape(pair.bodies, hullOf));
        manifolds = library.contacts(a, b, { margin: MARGIN * pair.size });
        note.hidden = areConvex;
        const { distance, error, normal } = separation;
        readout.show({
          State: distance > 0 ? 'apart' : distance < 0 ? 'overlapping' : 'touching',
          Distance: formatNumber(distance, 7),
          'Error bound': Number.isFinite(error) ? `± ${formatNumber(error, 2)}` : 'none',
          Normal: formatDirection(normal),
          'Contact points': `${manifolds.reduce((count, { points }) => count + points.length, 0)}`,
        });
      },
      overShapes(pen: Pen): void {
        for (const manifold of manifolds.slice(0, MOST_MANIFOLDS)) drawManifold(pen, manifold, pair.size / 3);
        const ends = [separation.pointA, separation.pointB].map(toVector);
        drawGap(pen, ends[0], ends[1], separation.distance);
        for (const [side, end] of ends.entries()) pen.dot(end, SIDE_COLORS[side]);
      },
      overDifference(pen: Pen, difference: Placed): void {
        pen.shape(difference, PALETTE.purple, 0.3);
        drawNearest(pen, ofHulls);
      },
    });
    const key = 'The thick line joins the closest or deepest points. Green arrows mark the contact manifold.';
    const drop = 'Drop in a model of your own: STL, OBJ, PLY, glTF or COLLADA. It stays on your machine.';
    const aside = (text: string): Child => el('p', { className: 'muted' }, text);
    return [readout.element, note, aside(key), ...pairControls(page, signal), aside(drop)];
  },
};

/** The way from the origin to the nearest point of the difference's boundary. */
export function drawNearest(pen: Pen, { pointA, pointB, distance }: Separation<number[]>): void {
  const nearest = toVector(pointA).sub(toVector(pointB));
  drawGap(pen, ORIGIN, nearest, distance);
  pen.dot(nearest, PALETTE.purple);
}

export function drawGap(pen: Pen, from: Vector3, to: Vector3, distance: number): void {
  pen.line(from, to, { color: distance > 0 ? PALETTE.green : PALETTE.red, width: 3 });
  pen.labelLine(from, to, formatNumber(distance, 3));
}

function drawManifold(pen: Pen, { normal, points }: Manifold<number[]>, length: number): void {
  const along = toVector(normal);
  const spots = points.map(({ pointA }) => toVector(pointA));
  const middle = spots.reduce((sum, spot) => sum.addScaledVector(spot, 1 / spots.length), new Vector3());
  // A manifold's points come in no order, and a patch needs them in a ring.
  const first = spots[0].clone().sub(middle);
  const second = along.clone().cross(first);
  const bearing = (spot: Vector3): number => {
    const offset = spot.clone().sub(middle);
    return Math.atan2(offset.dot(second), offset.dot(first));
  };
  pen.paths([spots.toSorted((p, q) => bearing(p) - bearing(q))], { color: PALETTE.green, fill: 0.3 });
  for (const spot of spots) {
    pen.arrow(spot, spot.clone().addScaledVector(along, length), { color: PALETTE.green, width: 1.5 });
    pen.dot(spot, PALETTE.green, 4);
  }
}
