import type { Piece } from '../../character/one-way.ts';
import type { Collider, Shape } from '../geometry/shape.ts';
import { compound } from '../shapes/compound.ts';
import { rounded } from '../shapes/rounded.ts';
import { scaled } from '../shapes/scaled.ts';

/** The fields by which shapes hold other shapes, and those of a polyline. */
type Fields = {
  children: Collider[];
  shape: Shape;
  scale: number[];
  radius: number;
  oneSided?: boolean;
  closed?: boolean;
};
type PlanarPiece = Piece & { shape: Shape };

const known = /* @__PURE__ */ new WeakMap<Shape, readonly PlanarPiece[] | null>();

/** Parts a shape into its open one-sided polylines, each on its own, and the rest. Null if it has none. */
export function splitOneSided(shape: Shape): readonly PlanarPiece[] | null {
  if (shape.core) return null;
  let pieces = known.get(shape);
  if (pieces === undefined) {
    pieces = split(shape);
    known.set(shape, pieces);
  }
  return pieces;
}

function split(whole: Shape): readonly PlanarPiece[] | null {
  const { children, shape, scale, radius, oneSided, closed } = whole as unknown as Fields;
  const wrap = (make: (inner: Shape) => Shape): PlanarPiece[] | null =>
    splitOneSided(shape)?.map((piece) => ({ ...piece, shape: make(piece.shape) })) ?? null;
  if (whole.type === 'polyline') return oneSided && !closed ? [{ shape: whole, oneSided, parts: [] }] : null;
  if (whole.type === 'scaled') return wrap((inner) => scaled({ shape: inner, scale }));
  if (whole.type === 'rounded') return wrap((inner) => rounded({ shape: inner, radius }));
  if (whole.type !== 'compound' || !children.some((child) => splitOneSided(child.shape))) return null;

  const placed = children.flatMap((child, part) =>
    (splitOneSided(child.shape) ?? [{ shape: child.shape, oneSided: false }]).map(({ shape, oneSided }) => ({
      child: { ...child, shape },
      oneSided,
      part,
    })),
  );
  const groups = [
    placed.filter(({ oneSided }) => !oneSided),
    ...placed.filter(({ oneSided }) => oneSided).map((ledge) => [ledge]),
  ];
  return groups
    .filter((group) => group.length > 0)
    .map((group) => ({
      shape: compound({ children: group.map(({ child }) => child) }),
      oneSided: group[0].oneSided,
      parts: group.map(({ part }) => part),
    }));
}
