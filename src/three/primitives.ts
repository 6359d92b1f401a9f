// Recognises three.js's own geometries, which stand for exact shapes.
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  SphereGeometry,
} from 'three';
import { box, capsule, cone, cylinder, type Shape, scaled, sphere } from '../index.ts';

type Parameters = Record<string, number>;

interface Kind {
  Geometry: new (...parameters: never[]) => BufferGeometry;
  /** Null when the parameters describe something else, such as a slice or a tube. */
  shape(parameters: Parameters): Shape | null;
}

/** With fewer sides than this, a pyramid or a hexagonal prism is what was meant. */
const FEWEST_ROUND_SIDES = 8;

const isRound = (sides: number, sweep: number): boolean => sides >= FEWEST_ROUND_SIDES && sweep >= 2 * Math.PI;

function axial(
  { height, radialSegments, openEnded, thetaLength }: Parameters,
  top: number,
  bottom: number,
): Shape | null {
  if (openEnded || !isRound(radialSegments, thetaLength)) return null;
  const halfHeight = height / 2;
  if (top === bottom) return cylinder({ halfHeight, radius: top });
  if (top === 0) return cone({ halfHeight, radius: bottom });
  return bottom === 0 ? scaled({ shape: cone({ halfHeight, radius: top }), scale: [1, -1, 1] }) : null;
}

const KINDS: Record<string, Kind | undefined> = {
  BoxGeometry: {
    Geometry: BoxGeometry,
    shape: ({ width, height, depth }) => box({ halfExtents: [width / 2, height / 2, depth / 2] }),
  },
  SphereGeometry: {
    Geometry: SphereGeometry,
    shape: ({ radius, widthSegments, phiLength, thetaStart, thetaLength }) =>
      isRound(widthSegments, phiLength) && thetaStart === 0 && thetaLength >= Math.PI ? sphere({ radius }) : null,
  },
  CapsuleGeometry: {
    Geometry: CapsuleGeometry,
    // Older releases of three.js call the height `length`.
    shape: ({ radius, length, height = length, radialSegments }) =>
      radialSegments >= FEWEST_ROUND_SIDES ? capsule({ halfHeight: height / 2, radius }) : null,
  },
  CylinderGeometry: { Geometry: CylinderGeometry, shape: (given) => axial(given, given.radiusTop, given.radiusBottom) },
  ConeGeometry: { Geometry: ConeGeometry, shape: (given) => axial(given, 0, given.radius) },
};

/** The exact shape that a geometry was made as, or null. */
export function primitiveOf(geometry: BufferGeometry & { parameters?: Parameters }): Shape | null {
  const { type, parameters } = geometry;
  const kind = KINDS[type];
  if (!kind || !parameters || Object.values(parameters).some((value) => value < 0)) return null;
  // Moving or editing a geometry leaves its parameters as they were, so only a fresh copy shows whether they still hold.
  const fresh = new kind.Geometry(...(Object.values(parameters) as never[]));
  const isUnchanged =
    isSame(fresh.attributes.position.array, geometry.attributes.position.array) &&
    isSame(fresh.index?.array, geometry.index?.array);
  return isUnchanged ? kind.shape(parameters) : null;
}

function isSame(a: ArrayLike<number> = [], b: ArrayLike<number> = []): boolean {
  return a.length === b.length && Array.prototype.every.call(a, (value, i) => value === b[i]);
}
