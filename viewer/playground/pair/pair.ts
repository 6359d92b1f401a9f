import { Quaternion, Vector3 } from 'three';
import { cornersOf, perShape } from '../drawing/outline.ts';
import { isConvex, libraryOf, type Placed, type Pose, type Shape, sizeOf, toCollider } from '../library.ts';

export interface NamedShape {
  name: string;
  shape: Shape;
}

export interface Body extends NamedShape, Pose {}

/** The two shapes in play. It sends `change` after every edit. */
export class Pair extends EventTarget {
  constructor(
    /** The shapes to choose from. */
    readonly shapes: NamedShape[],
    readonly bodies: [Body, Body],
  ) {
    super();
  }

  /** That of the larger shape. */
  get size(): number {
    return Math.max(...this.bodies.map(({ shape }) => sizeOf(shape))) || 1;
  }

  get isConvex(): boolean {
    return this.bodies.every(({ shape }) => hullOf(shape) === shape);
  }

  /** Adds a shape to those to choose from, unless it is there, and returns the one that is. */
  offer({ name, shape }: NamedShape): NamedShape {
    const isSame = (other: NamedShape): boolean =>
      other.name === name && (other.shape === shape || JSON.stringify(other.shape) === JSON.stringify(shape));
    return this.shapes.find(isSame) ?? this.shapes[this.shapes.push({ name, shape }) - 1];
  }

  edit(side: number, changes: Partial<Body>): void {
    Object.assign(this.bodies[side], changes);
    this.dispatchEvent(new Event('change'));
  }
}

/** A convex shape itself, or the hull of any other, by its corners alone. */
export const hullOf = perShape((shape): Shape => {
  if (isConvex(shape)) return shape;
  const hull = (points: number[]): Shape => libraryOf(shape).shapeFromJSON({ type: 'convexHull', points });
  return hull(cornersOf(hull(cornersOf(shape))));
});

/** The sharp shape that GJK and EPA see, before they add its radius. */
export const coreOf = perShape((shape): Shape => {
  const { shapeFromJSON } = libraryOf(shape);
  if (shape.type === 'rounded') return coreOf((shape as Shape & { shape: Shape }).shape);
  if (!['sphere', 'circle', 'capsule'].includes(shape.type)) return shape;
  return shapeFromJSON({ type: 'convexHull', points: cornersOf(shapeFromJSON({ ...shape.toJSON(), radius: 0 })) });
});

/** The bodies with other shapes in place of their own. */
export function reshape(bodies: Placed[], change: (shape: Shape) => Shape): Placed[] {
  return bodies.map((body) => ({ ...body, shape: change(body.shape) }));
}

/** Gives A − B for convex bodies. A move only shifts it, so it keeps the same shape, and its drawing, until a turn. */
export function followDifference(): (bodies: Placed[]) => Placed {
  let last: { key: unknown[]; shape: Shape } | undefined;
  return (bodies) => {
    const key = bodies.flatMap(({ shape, rotation }) => [shape, ...rotation.toArray()]);
    if (!last?.key.every((part, i) => part === key[i])) {
      const [a, b] = bodies.map((body) => toCollider({ ...body, position: new Vector3() }));
      last = { key, shape: libraryOf(a.shape).minkowskiDifference({ a, b }) };
    }
    const position = bodies[0].position.clone().sub(bodies[1].position);
    return { shape: last.shape, position, rotation: new Quaternion() };
  };
}
