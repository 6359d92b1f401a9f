// Maps of all directions, coloured by the vertex that is farthest along each.
import { Box3, Color, MathUtils, SRGBColorSpace, Vector3 } from 'three';
import type { FieldTable } from '../../../src/math/hull/field/table.ts';
import { el } from '../../shared/dom.ts';
import type { Pen } from '../drawing/pen.ts';
import { directionAt, lineAt, type Spot, spotOf } from '../insides/table.ts';

export interface DirectionMap {
  title: string;
  box: Box3;
  draw(pen: Pen, direction: Vector3): void;
  directionAt(point: Vector3): Vector3;
}

type Farthest = (direction: Vector3) => number;

const PIXELS = 320;
/** Between the table's halves, each of which has sides of 1. */
const GAP = 0.2;

/** The hue turns by an irrational step, so that no two vertices match. */
export function vertexColor(vertex: number): Color {
  return new Color().setHSL(vertex * Math.SQRT2, 0.6, 0.56 + 0.08 * (vertex % 3), SRGBColorSpace);
}

/** Paints the unit square, with y up. */
function paint(vertexAt: (x: number, y: number) => number): HTMLCanvasElement {
  const image = new ImageData(PIXELS, PIXELS);
  const pixels = new DataView(image.data.buffer);
  const colors: number[] = [];
  for (let i = 0; i < PIXELS ** 2; i++) {
    const vertex = vertexAt(((i % PIXELS) + 0.5) / PIXELS, 1 - (Math.floor(i / PIXELS) + 0.5) / PIXELS);
    colors[vertex] ??= vertexColor(vertex).getHex();
    pixels.setUint32(4 * i, 256 * colors[vertex] + 255);
  }
  const canvas = el('canvas', { width: PIXELS, height: PIXELS });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}

/** The table's two halves, one above the other. */
export function mapTable(table: FieldTable, farthest: Farthest): DirectionMap {
  const { side } = table;
  const place = ({ half, u, v }: Spot): Vector3 => new Vector3(u, v - half * (1 + GAP), 0);
  const square = (half: number, u: number, v: number, size: number): Box3 =>
    new Box3(place({ half, u, v }), place({ half, u: u + size, v: v + size }));
  const images = [0, 1].map((half) => paint((u, v) => farthest(directionAt({ half, u, v }))));
  return {
    title: 'Its support field',
    box: square(0, 0, 0, 1)
      .union(square(1, 0, 0, 1))
      .expandByPoint(new Vector3(0, 1 + GAP / 3, 0)),
    draw(pen: Pen, direction: Vector3): void {
      for (const [half, image] of images.entries()) {
        pen.image(image, square(half, 0, 0, 1));
        const at = (u: number, v: number): Vector3 => place({ half, u, v });
        const shares = Array.from({ length: side + 1 }, (_, i) => i / side);
        const lines = [...shares.map((u) => [at(u, 0), at(u, 1)]), ...shares.map((v) => [at(0, v), at(1, v)])];
        pen.paths(lines, { color: 'white', width: Math.min(1, 16 / side), opacity: 0.55 });
        pen.label(at(0.5, 1), half ? 'z < 0' : 'z ≥ 0', -9);
      }
      const spot = spotOf(direction);
      const cell = square(spot.half, lineAt(table, spot.u) / side, lineAt(table, spot.v) / side, 1 / side);
      pen.box(cell, { color: 'black' });
      pen.dot(place(spot), 'black', 3.5, 'white');
    },
    directionAt({ x, y }: Vector3): Vector3 {
      const half = Number(y < -GAP / 2);
      return directionAt({ half, u: MathUtils.clamp(x, 0, 1), v: MathUtils.clamp(y + half * (1 + GAP), 0, 1) });
    },
  };
}

/** In the plane the directions are a circle, and each vertex has one arc of it. */
export function mapCircle(farthest: Farthest): DirectionMap {
  const count = 1440;
  const rim = Array.from({ length: count + 1 }, (_, i) => (2 * Math.PI * i) / count).map(
    (angle) => new Vector3(Math.cos(angle), Math.sin(angle), 0),
  );
  const sectors: { vertex: number; ring: Vector3[] }[] = [];
  for (const direction of rim) {
    const [vertex, last] = [farthest(direction), sectors.at(-1)];
    last?.ring.push(direction);
    if (last?.vertex !== vertex) sectors.push({ vertex, ring: [new Vector3(), direction] });
  }
  return {
    title: 'Its fan of directions',
    box: new Box3().setFromPoints(rim),
    draw(pen: Pen, direction: Vector3): void {
      for (const { vertex, ring } of sectors)
        pen.paths([ring], { color: vertexColor(vertex).getStyle(), fill: 1, width: 1 });
      pen.arrow(new Vector3(), direction, { color: 'black' });
    },
    directionAt: ({ x, y }: Vector3): Vector3 => new Vector3(x || Number.EPSILON, y, 0).normalize(),
  };
}
