// From the parts as they were given to the parts that are checked: joined or split, repaired, and named.
import { bounds, convexHull, type Shape, toMesh } from '../../index.ts';
import { numberRepeats } from '../../io/model/ids.ts';
import { Mesh } from '../../shapes/mesh/mesh.ts';
import { memoize } from '../collections.ts';
import { listed, plural } from '../text.ts';
import { joinPatches } from './join.ts';
import { uniqueNames } from './names.ts';
import { mapMeshes, meshesIn, tessellationWithin } from './nested.ts';
import { type Meshing, type Part, sizeOf } from './part.ts';
import { isOpen, mendedFaults, repaired } from './repair.ts';
import { splitShells } from './split.ts';

export interface Preparation {
  hull?: boolean;
  solid?: boolean;
  /** Left out, only a lone part is split. */
  splitShells?: boolean;
}

/** Curved shapes that are not convex are meshed to this share of their size to find their hulls. */
const HULL_TOLERANCE = 1e-3;

/** Adds to `warnings` what it did, and what it could not do. */
export function prepareParts(given: Part[], options: Preparation, warnings: string[]): Part[] {
  const sharedMeshing = memoize(meshingOf);
  const whole = joinPatches(given.map((part) => ({ ...part, meshing: sharedMeshing(part.shape) })));
  const pieces = (options.splitShells ?? whole.length === 1) ? splitParts(whole) : whole;
  const parts = uniqueNames(pieces).map((name, i) => ({ ...pieces[i], name }));

  for (const { name, givenNames } of parts.filter((part) => part.givenNames.length > 1)) {
    warnings.push(`${listed(givenNames)} together close one solid, and are taken as the part "${name}".`);
  }
  if (whole.length === 1 && parts.length > 1 && !options.splitShells) {
    warnings.push(`there is only one part, so its ${plural(parts.length, 'shell')} are checked against each other.`);
  }
  if (!options.hull) warnings.push(...repairWarnings(parts, options.solid));

  const finish = memoize(
    options.hull ? hullOf : (shape: Shape): Shape => mapMeshes(shape, (each) => repaired(each, options.solid)),
  );
  const finishLater = memoize((meshing?: Meshing) => mapMeshing(meshing, finish));
  return parts.map((part) => ({ ...part, shape: finish(part.shape), meshing: finishLater(part.meshing) }));
}

function meshingOf(shape: Shape): Meshing | undefined {
  const tessellation = tessellationWithin(shape);
  if (!tessellation) return undefined;
  const refine: Meshing['refine'] = async (deflection) => {
    const finer = await tessellation.refine(deflection);
    return { shape: finer, meshing: meshingOf(finer) };
  };
  return { deflection: tessellation.deflection, refine };
}

/** Puts every finer mesh through the step that the first went through. */
function mapMeshing(meshing: Meshing | undefined, step: (shape: Shape) => Shape): Meshing | undefined {
  if (!meshing) return undefined;
  const refine: Meshing['refine'] = async (deflection) => {
    const finer = await meshing.refine(deflection);
    return { shape: step(finer.shape), meshing: mapMeshing(finer.meshing, step) };
  };
  return { deflection: meshing.deflection, refine };
}

/** Convex shapes stay as they are, and so do those without end. */
function hullOf(shape: Shape): Shape {
  const size = sizeOf(shape);
  if (shape.core || !Number.isFinite(size)) return shape;
  return convexHull({ points: toMesh(shape, { tolerance: HULL_TOLERANCE * size || undefined }).vertices });
}

function splitParts(parts: Part[]): Part[] {
  const shellsOf = memoize((shape: Shape): Shape[] => (shape instanceof Mesh ? splitShells(shape) : [shape]));
  const meshings = new Map<Shape, Meshing | undefined>();
  const pieces = parts.flatMap((part) => {
    const shells = shellsOf(part.shape);
    if (shells.length === 1) return part;
    return shells.map((shape) => {
      const finer = (refined: Shape): Shape => nearestTo(shape, shellsOf(refined));
      if (!meshings.has(shape)) meshings.set(shape, mapMeshing(part.meshing, finer));
      return { ...part, shape, meshing: meshings.get(shape) };
    });
  });
  const ids = numberRepeats(pieces.map(({ file, id }) => `${file}\n${id}`));
  return pieces.map((piece, i) => ({ ...piece, id: ids[i].slice(piece.file.length + 1) }));
}

/** The shape whose bounding box is most like that of `target`. */
function nearestTo(target: Shape, shapes: Shape[]): Shape {
  const cornersOf = (shape: Shape): number[] => Object.values(bounds({ shape })).flat();
  const wanted = cornersOf(target);
  const offsets = shapes.map((shape) => Math.max(...cornersOf(shape).map((x, i) => Math.abs(x - wanted[i]))));
  return shapes[offsets.reduce((best, offset, i) => (offset < offsets[best] ? i : best), 0)];
}

function repairWarnings(parts: Part[], allSolid = false): string[] {
  const meshesOf = memoize(meshesIn);
  const names = new Map<string, string[]>();
  for (const { name, shape } of parts) {
    const meshes = meshesOf(shape);
    const faults = new Set(meshes.flatMap((each) => mendedFaults(repaired(each, allSolid))));
    const remarks = new Set(faults.size > 0 ? [`repaired (${[...faults].join(', ')}), and taken as solid.`] : []);
    if (!allSolid && meshes.some(isOpen)) {
      remarks.add('not closed, so only the surface is checked. --solid checks the inside too.');
    }
    for (const remark of remarks) if (!names.get(remark)?.push(name)) names.set(remark, [name]);
  }
  return Array.from(names, ([remark, list]) => `${listed(list)} ${list.length === 1 ? 'is' : 'are'} ${remark}`);
}
