// The manifest is a list of records, children first and the shape itself last. A record is a shape's JSON, with long
// lists of numbers as arrays and with each shape that it holds as an earlier record's index, so instances stay shared.

import { checkDepth } from '../core/shape-json.ts';
import { damaged } from '../core/stored.ts';
import { type ChildCollider, readShape } from '../geometry/collider.ts';
import type { Shape, ShapeJSON } from '../geometry/shape.ts';
import { LOADERS, shapeFromJSON } from '../shapes/registry.ts';
import { pack, unpack } from './container.ts';

/** Raise this when a BVH, topology or field changes its layout. */
const LAYOUT = 2;
/** Other layouts are rebuilt from the shape itself. Layout 1 has one triangle in each leaf, which serves as well. */
const USABLE_LAYOUTS = [1, LAYOUT];

/** A shorter list of numbers is as small in the manifest. */
const SHORTEST_ARRAY = 16;

/** A copy of a record in which `swap` has replaced every shape that it holds. */
function swapShapes(record: ShapeJSON, swap: (shape: never) => unknown): ShapeJSON {
  const swapIn = <T>(holder: T): T =>
    Object(holder).shape === undefined ? holder : { ...holder, shape: swap((holder as ChildCollider).shape as never) };
  const { a, b, children } = record;
  return {
    ...swapIn(record),
    a: swapIn(a),
    b: swapIn(b),
    children: Array.isArray(children) ? children.map(swapIn) : children,
  };
}

function recordOf(shape: Shape): ShapeJSON {
  const { type, ...fields } = shape.toRecord();
  const compact = (value: unknown): unknown =>
    Array.isArray(value) && value.length >= SHORTEST_ARRAY && typeof value[0] === 'number'
      ? Float64Array.from(value)
      : value;
  return { type, ...Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, compact(value)])) };
}

/** A shape as versioned bytes that keep its trees and support fields. Every later release reads them. */
export function serialize(shape: Shape): Uint8Array {
  const records: ShapeJSON[] = [];
  const indices = new Map<Shape, number>();
  const store = (held: Shape, depth: number): number => {
    checkDepth(depth);
    if (!indices.has(held))
      indices.set(held, records.push(swapShapes(recordOf(held), (child) => store(child, depth + 1))) - 1);
    return indices.get(held) as number;
  };
  store(readShape(shape, 'shape'), 0);
  return pack({ layout: LAYOUT, records });
}

/** Reads what `serialize` wrote, without building its trees or support fields again. */
export function deserialize(bytes: Uint8Array | ArrayBufferLike): Shape {
  const { layout, records } = Object(unpack(bytes));
  if (!Array.isArray(records)) damaged('it lists no shapes');
  const shapes = new Map<number, Shape>();
  const load = (index: number, holder: number, depth: number): Shape => {
    checkDepth(depth);
    if (!(Number.isInteger(index) && index < holder && records[index])) damaged('a shape is missing');
    if (!shapes.has(index)) {
      const record = swapShapes(records[index], (child) => load(child, index, depth + 1));
      const { type } = record;
      if (!USABLE_LAYOUTS.includes(layout)) record.built = undefined;
      const hasLoader = typeof type === 'string' && Object.hasOwn(LOADERS, type);
      shapes.set(index, hasLoader ? LOADERS[type](record as never) : shapeFromJSON(record));
    }
    return shapes.get(index) as Shape;
  };
  return load(records.length - 1, records.length, 0);
}
