import type { Manifold, Separation } from 'osculate';
import { Vector3 } from 'three';
import { type Child, el, fill } from '../../shared/dom.ts';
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
    const note = el('p', { className: 'muted' });
    const measure = ([a, b]: Placed[]): Separation<number[]> => library.distance(toCollider(a), toCollider(b));
    let separation: Separation<number[]>;
    let ofHulls: Separation<number[]>;
    let manifolds: Manifold<number[]>[];

    showPair(page, signal, {
      update(): void {
        const [a, b] = pair.bodies.map(toCollider);
        separation = measure(pair.bodies);
        ofHulls = pair.isConvex ? separation : measure(reshape(pair.bodies, hullOf));
        manifolds = library.contacts(a, b, { margin: MARGIN * pair.size });
        const { distance, error, normal, local } = separation;
        fill(note, [
          !pair.isConvex &&
            'A shape is concave, so the difference is of the hulls, which can overlap when the shapes do not. ',
          local && 'The depth is local: it is how thick the overlap is, and parting the shapes may take a longer move.',
        ]);
        readout.show({
          State: distance > 0 ? 'apart' : distance < 0 ? 'overlapping' : 'touching',
          Distance: formatNumber(distance, 7),
          'Error bound': Number.isFinite(error) ? `± ${formatNumber(error, 2)}` : 'unknown',
          ...(!pair.isConvex && { 'Distance of the hulls': formatNumber(ofHulls.distance, 7) }),
          Normal: formatDirection(normal),
          'Contact points': `${manifolds.reduce((count, { points }) => count + points.length, 0)}`,
        });
      },
      overShapes(pen: Pen): void {
        for (const manifold of manifolds.slice(0, MOST_MANIFOLDS)) drawManifold(pen, manifold, pair.size / 3);
        drawGap(pen, separation);
      },
      overDifference(pen: Pen, difference: Placed): void {
        pen.shape(difference, PALETTE.purple, 0.3);
        drawNearest(pen, ofHulls, pair.isConvex ? '' : 'hulls: ');
      },
    });
    const drop = 'Drop in a model of your own: STL, OBJ, PLY, glTF or COLLADA. It stays on your machine.';
    return [readout.element, note, ...pairControls(page, signal), el('p', { className: 'muted' }, drop)];
  },
};

/** The way from the origin to the nearest point of the difference's boundary. */
export function drawNearest(pen: Pen, { pointA, pointB, distance }: Separation<number[]>, prefix: string = ''): void {
  const nearest = toVector(pointA).sub(toVector(pointB));
  drawDistance(pen, ORIGIN, nearest, distance, prefix);
  pen.dot(nearest, PALETTE.purple);
}

/** Joins the closest or deepest points of the shapes. */
export function drawGap(pen: Pen, { pointA, pointB, distance }: Separation<number[]>): void {
  const ends = [pointA, pointB].map(toVector);
  drawDistance(pen, ends[0], ends[1], distance, '');
  for (const [side, end] of ends.entries()) pen.dot(end, SIDE_COLORS[side]);
}

function drawDistance(pen: Pen, from: Vector3, to: Vector3, distance: number, prefix: string): void {
  const color = distance > 0 ? pen.ink : PALETTE.red;
  pen.line(from, to, { color, width: 3 });
  pen.labelLine(from, to, prefix + formatNumber(distance, 3));
  pen.explain('line', color, prefix + (distance > 0 ? 'gap' : 'depth'));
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
  pen.explain('dot', PALETTE.green, 'contact point and normal');
}
