// Every shape, as the engine sees it, is a list of placed and rounded bodies.
import { buildTree } from '../bvh/build.ts';
import { Frame } from '../math/frame.ts';
import type { Vector } from '../math/vector.ts';
import type { Core } from '../shapes/core.ts';
import { roundedCore } from '../shapes/rounded.ts';
import type { Shape } from '../shapes/shape.ts';
import { type Body, Form } from './bodies/body.ts';
import { ConvexBody } from './bodies/convex-body.ts';
import type { HalfSpaceBody } from './bodies/half-space-body.ts';
import { Stretch } from './bodies/stretch.ts';
import { StretchedBody } from './bodies/stretched-body.ts';
import type { CsgBody } from './solids/csg-body.ts';
import { Box, createBox, placeBox } from './walk/box.ts';
import { Hierarchy } from './walk/hierarchy.ts';
import { IDENTITY } from './walk/pair-walk.ts';
import { treeSplitter } from './walk/tree-splitter.ts';

export interface Piece {
  readonly body: Body;
  /** The body in the shape's model space. Nothing writes to it. */
  readonly frame: Frame;
  /** How far the body is grown. A convex shape's own radius is part of this. */
  readonly radius: number;
  /** The top-level child that it belongs to, or -1. */
  readonly part: number;
  /** For a convex body, the core with all of `radius`. */
  readonly core: Core | null;
}

export function createPiece(body: Body, frame: Frame, radius: number, part: number, core: Core | null): Piece {
  return { body, frame, radius, part, core };
}

export class Assembly {
  /** Half-spaces come last. */
  readonly pieces: readonly Piece[];
  /** How many pieces are not half-spaces. */
  readonly bounded: number;
  /** Over those pieces, radii included; null if there are none, or only one that is where the shape is. */
  readonly hierarchy: Hierarchy | null;

  constructor(pieces: readonly Piece[]) {
    const bounded = pieces.filter(({ body }) => body.form !== Form.HalfSpace);
    this.pieces = [...bounded, ...pieces.filter(({ body }) => body.form === Form.HalfSpace)];
    this.bounded = bounded.length;
    this.hierarchy = null;
    if (bounded.length === 0 || (pieces.length === 1 && pieces[0].frame === IDENTITY)) return;
    const tree = buildTree(alignedBoxes(bounded), 3);
    this.hierarchy = new Hierarchy(
      treeSplitter(tree, (start, end, box) => {
        if (end - start === 1) placePiece(bounded[tree.order[start]], box);
        return end - start === 1;
      }),
    );
  }

  rounded(radius: number): Assembly {
    return new Assembly(
      this.pieces.map(({ body, frame, radius: own, part, core }) => {
        if (body.form !== Form.HalfSpace) {
          return createPiece(body, frame, own + radius, part, core && roundedCore(core, radius));
        }
        // A rounded half-space is the same one, moved.
        const moved = new Frame().copy(frame);
        frame.toOuter(moved.origin.scale((body as HalfSpaceBody).normal, radius), moved.origin);
        return createPiece(body, moved, 0, part, null);
      }),
    );
  }

  scaled(factors: Vector): Assembly {
    const plain = new Stretch(null, factors);
    const commutes = factors.x === factors.y && factors.y === factors.z;
    // Instances of one body go on sharing it where they can.
    const shared = new Map<Body, Body>();
    const stretchOnce = (body: Body): Body => {
      if (!shared.has(body)) shared.set(body, body.stretched(plain));
      return shared.get(body) as Body;
    };
    return new Assembly(
      this.pieces.map(({ body, frame, radius, part, core }) => {
        const shears = !commutes && !(frame.xx === 1 && frame.yy === 1);
        const stretch = shears ? new Stretch(frame, factors) : plain;
        const place = frame === IDENTITY ? frame : new Frame().copy(shears ? IDENTITY : frame);
        if (place !== IDENTITY) place.origin.multiply(frame.origin, factors);
        if (core) return convexPiece(stretch.applyToCore(core), place, part);
        if (radius === 0 || stretch.isEven) {
          return createPiece(
            shears ? body.stretched(stretch) : stretchOnce(body),
            place,
            radius * stretch.most,
            part,
            null,
          );
        }
        // An unevenly stretched ball is no ball, so the radius has to become part of the body.
        const grown =
          body.form === Form.Implicit
            ? (body as CsgBody).faceted(radius).stretched(stretch)
            : new StretchedBody(body, radius, stretch);
        return createPiece(grown, place, 0, part, null);
      }),
    );
  }
}

function convexPiece(core: Core, frame: Frame, part: number): Piece {
  return createPiece(new ConvexBody(core), frame, core.radius, part, core);
}

function placePiece({ body, frame, radius }: Piece, out: Float64Array): void {
  placeBox(body.hierarchy.boxes, 0, frame, out);
  for (let axis = 0; axis < 3; axis++) out[Box.Half + axis] += radius;
}

function alignedBoxes(pieces: readonly Piece[]): Float64Array {
  const boxes = new Float64Array(6 * pieces.length);
  const box = createBox();
  for (const [i, piece] of pieces.entries()) {
    placePiece(piece, box);
    for (let axis = 0; axis < 3; axis++) {
      let reach = 0;
      for (let j = 0; j < 3; j++) reach += box[Box.Half + j] * Math.abs(box[Box.U + 3 * j + axis]);
      boxes[6 * i + axis] = box[axis] - reach;
      boxes[6 * i + axis + 3] = box[axis] + reach;
    }
  }
  return boxes;
}

/** The assembly of one body, where the shape is. */
export function assemble(body: Body): Assembly {
  return new Assembly([createPiece(body, IDENTITY, 0, -1, null)]);
}

const convexAssemblies = /* @__PURE__ */ new WeakMap<Core, Assembly>();

export function assemblyOf(shape: Shape): Assembly {
  const { core } = shape;
  if (core === null) return (shape as Shape & { assembly: Assembly }).assembly;
  let assembly = convexAssemblies.get(core);
  if (!assembly) {
    assembly = new Assembly([convexPiece(core, IDENTITY, -1)]);
    convexAssemblies.set(core, assembly);
  }
  return assembly;
}
