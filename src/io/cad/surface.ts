// How finely a curved part may be meshed. The libraries have no limits of their own, and cannot be interrupted.
import { type Geometry, measure } from '../model/model.ts';

/** A mesh of one part, and how far it may stray from the exact surface. */
export interface Meshing {
  geometry: Geometry;
  deflection: number;
}

/** Meshes a part to about this deflection. Null if that fails. */
export type Mesher = (deflection: number) => Promise<Meshing | null>;

const MOST_TRIANGLES = 250_000;

/** The growth of a mesh is only roughly known, so it is checked again after each such gain in fineness. */
const LONGEST_STEP = 16;

/**
 * The geometry with the means to mesh it more finely. The triangles of a cylinder or a cone grow as the square root of
 * the fineness, and those of a face that curves both ways grow in proportion to it.
 */
export function refinable({ geometry, deflection }: Meshing, curvesBothWays: boolean, mesher: Mesher): Geometry {
  const room = MOST_TRIANGLES / (geometry.indices.length / 3);
  const finest = deflection / (curvesBothWays ? Math.min(room, LONGEST_STEP) : room * room);
  const remesh = async (wanted: number): Promise<Geometry> => {
    const isWorthwhile = wanted >= finest || finest < deflection / 2;
    const finer = isWorthwhile ? await mesher(Math.max(wanted, finest)) : null;
    if (!finer || finer.deflection >= deflection || !isSameBody(geometry, finer.geometry, deflection)) return result;
    const refined = refinable(finer, curvesBothWays, mesher);
    return finer.deflection > wanted && refined.surface ? refined.surface.remesh(wanted) : refined;
  };
  const result: Geometry = { ...geometry, surface: { deflection, remesh } };
  return result;
}

/** With more edges, a library may fail to cut a hole or to mesh a face. That shows in the volume. */
function isSameBody(coarse: Geometry, fine: Geometry, deflection: number): boolean {
  const [before, after] = [measure(coarse), measure(fine)];
  return Math.abs(after.volume - before.volume) <= 2 * before.area * deflection;
}

/** Refines a part to the deflection that the user chose, or warns that it cannot. */
export async function refinedTo(
  geometry: Geometry,
  wanted: number | undefined,
  warn: (text: string) => void,
): Promise<Geometry> {
  if (!geometry.surface || wanted === undefined || geometry.surface.deflection <= wanted) return geometry;
  const finer = await geometry.surface.remesh(wanted);
  const reached = finer.surface?.deflection ?? 0;
  if (reached > wanted)
    warn(`is meshed to ${reached.toPrecision(2)}, since a deflection of ${wanted} is out of reach.`);
  return finer;
}
