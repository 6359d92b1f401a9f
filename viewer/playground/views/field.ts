import { MathUtils, Quaternion, type Ray, Vector3 } from 'three';
import { buildTable, type FieldTable } from '../../../src/math/hull/field/table.ts';
import { buildHull } from '../../../src/math/hull/hull.ts';
import { type Child, el } from '../../shared/dom.ts';
import { PALETTE } from '../../shared/palette.ts';
import { cornersOf } from '../drawing/outline.ts';
import type { Pen } from '../drawing/pen.ts';
import { candidatesAt, spotOf } from '../insides/table.ts';
import { boxAround, type Dimensions, LIBRARIES, type Shape, sizeOf, toList, toVector } from '../library.ts';
import type { Page, View } from '../page.ts';
import { Choice, formatDirection, labelled, Readout, slider } from '../widgets.ts';
import { type DirectionMap, mapCircle, mapTable, vertexColor } from './field-maps.ts';
import { seeded } from './random.ts';

const CLOUDS = { few: '12', some: '40', many: '400', own: 'From shape A' };
const COUNTS = { few: 12, some: 40, many: 400 };
const MOST_DOTS = 1000;

/** Points on an ellipsoid or an ellipse, flat. */
function scatter(count: number, dimensions: Dimensions): number[] {
  const random = seeded(5);
  return Array.from({ length: count }, (_, i) => {
    const height = dimensions === 3 ? (2 * (i + random())) / count - 1 : 0;
    const angle = dimensions === 3 ? 2.4 * i + 0.5 * random() : (2 * Math.PI * (i + 0.8 * random())) / count;
    const width = Math.sqrt(1 - height ** 2);
    return [1.25 * width * Math.cos(angle), 0.9 * width * Math.sin(angle), height].slice(0, dimensions);
  }).flat();
}

/** A hull, and the map of its answers. */
class Subject {
  readonly shape: Shape;
  readonly vertices: Vector3[];
  /** Null in the plane, which has none. */
  readonly table: FieldTable | null;
  readonly map: DirectionMap;

  constructor(cloud: number[], dimensions: Dimensions) {
    const hull = (points: number[]): Shape => LIBRARIES[dimensions].shapeFromJSON({ type: 'convexHull', points });
    // Made again from its corners alone, so that `supportVertex` and the table number them alike.
    const corners = (hull(cloud) as Shape & { vertices: Float64Array }).vertices;
    this.shape = hull([...corners]);
    this.vertices = Array.from({ length: corners.length / dimensions }, (_, i) =>
      toVector(corners.subarray(dimensions * i, dimensions * (i + 1))),
    );
    const solid = dimensions === 3 ? buildHull(corners) : null;
    this.table = solid && buildTable(solid);
    const farthest = (direction: Vector3): number => this.farthest(direction);
    this.map = this.table ? mapTable(this.table, farthest) : mapCircle(farthest);
  }

  farthest(direction: Vector3): number {
    const { shape } = this;
    return LIBRARIES[shape.dimensions].supportVertex({ shape }, toList(direction, shape.dimensions));
  }

  candidates(direction: Vector3): number[] {
    return this.table ? candidatesAt(this.table, spotOf(direction)) : [];
  }

  draw(pen: Pen, direction: Vector3): void {
    const { shape, vertices } = this;
    const color = (vertex: number): string => vertexColor(vertex).getStyle();
    pen.shape({ shape, position: new Vector3(), rotation: new Quaternion() }, PALETTE.neutral, 0.35);
    if (vertices.length <= MOST_DOTS) {
      for (const [i, vertex] of vertices.entries()) pen.dot(vertex, color(i), vertices.length > 100 ? 3 : 5.5);
    }
    for (const i of this.candidates(direction)) pen.dot(vertices[i], color(i), 7, pen.ink);
    const winner = this.farthest(direction);
    const tip = vertices[winner].clone().addScaledVector(direction, sizeOf(shape) / 4);
    pen.arrow(vertices[winner], tip, { color: pen.ink });
    pen.dot(vertices[winner], color(winner), 9, pen.ink);
    pen.explain('dot', color(winner), 'farthest along the arrow');
    if (this.table) pen.explain('ring', pen.ink, 'listed in the cell');
  }
}

export const fieldView: View = {
  title: 'Support field',
  lesson: (dimensions) =>
    `Solvers ask a hull one thing: which vertex is farthest this way? ${
      dimensions === 3
        ? 'From 12 vertices on, it looks the direction up in a table, whose cell lists the few that can win there.'
        : 'In the plane each vertex wins over one arc of directions, so a search among the arcs answers it.'
    }`,

  open({ dimensions, pair, settings, panes: [left, right] }: Page): Child[] {
    const readout = new Readout();
    let subject: Subject;
    let direction = toVector(settings.numbers('aim', dimensions) ?? [0, 0]);
    if (direction.lengthSq() === 0) direction.set(0.55, 0.8, dimensions === 3 ? 0.3 : 0);
    direction.normalize();

    const refresh = (): void => {
      const { table, vertices } = subject;
      const listed = subject.candidates(direction).length || 'a tree search';
      readout.show({
        Direction: formatDirection(toList(direction, dimensions)),
        'Farthest vertex': `${subject.farthest(direction)}`,
        Vertices: `${vertices.length}`,
        ...(table && { Cells: `2 × ${table.side} × ${table.side}`, 'Listed in this cell': `${listed}` }),
      });
      settings.set('aim', toList(direction, dimensions));
      left.redraw();
      right.redraw();
    };
    const aim = (): void => {
      const [around, up] = [bearing, elevation].map((input) => MathUtils.degToRad(input.valueAsNumber));
      direction = new Vector3(Math.cos(around) * Math.cos(up), Math.sin(around) * Math.cos(up), Math.sin(up));
      refresh();
    };
    const [bearing, elevation] = [slider(-180, 180, 0, aim), slider(-90, 90, 0, aim)];
    const point = (wanted: Vector3): void => {
      direction = wanted;
      bearing.valueAsNumber = MathUtils.radToDeg(Math.atan2(wanted.y, wanted.x));
      elevation.valueAsNumber = MathUtils.radToDeg(Math.asin(MathUtils.clamp(wanted.z, -1, 1)));
      refresh();
    };

    const choose = (key: keyof typeof CLOUDS): void => {
      const cloud = key === 'own' ? cornersOf(pair.bodies[0].shape) : scatter(COUNTS[key], dimensions);
      settings.set('vertices', key);
      subject = new Subject(cloud, dimensions);
      const { shape, map } = subject;
      const hint = 'Each vertex has a colour of its own.';
      left.show({ title: 'A convex hull', hint, dimensions, draw: (pen) => subject.draw(pen, direction) });
      left.frame(boxAround({ shape }).expandByScalar(sizeOf(shape) / 6), 0.72);
      right.show({
        title: map.title,
        hint: 'Each direction has the colour of its farthest vertex. Drag to aim.',
        dimensions: 2,
        draw(pen: Pen): void {
          map.draw(pen, direction);
          pen.explain('patch', vertexColor(subject.farthest(direction)).getStyle(), 'where the farthest vertex wins');
        },
        grab: () => (ray: Ray) => point(map.directionAt(ray.origin)),
      });
      right.frame(map.box);
      point(direction);
    };
    const first = settings.choice('vertices', CLOUDS, dimensions === 3 ? 'some' : 'few');
    choose(first);
    const clouds = new Choice('Vertices', CLOUDS, first, choose);
    const tilt = dimensions === 3 && labelled('Towards z', elevation);
    return [
      el('b', {}, 'Vertices of the hull'),
      clouds.element,
      readout.element,
      labelled(dimensions === 3 ? 'Around z' : 'Angle', bearing),
      tilt,
    ];
  },
};
