// The two ways in which the command makes shapes of an assembly's parts.
import { Mesh } from '../../concave/shapes/mesh.ts';
import { bounds, convexHull, mesh, type Shape } from '../../index.ts';
import type { Assembly, AssemblyPart } from './assembly.ts';
import { outerPoints } from './outer-points.ts';
import { grouped } from './terminal.ts';

/** Convex shapes stay as they are, and so do those without bounds. */
export async function buildHulls(assembly: Assembly): Promise<AssemblyPart[]> {
  const parts = await assembly.build((geometry, _, isWholePart) =>
    isWholePart ? convexHull({ points: geometry.vertices }) : mesh(geometry),
  );
  const hulls = new Map<Shape, Shape>();
  for (const { shape } of parts) {
    if (shape.core || hulls.has(shape) || !isBounded(shape)) continue;
    hulls.set(shape, convexHull({ points: Array.from(outerPoints(shape), (point) => point.toTuple()) }));
  }
  return parts.map((part) => ({ ...part, shape: hulls.get(part.shape) ?? part.shape }));
}

/** Closed parts are solids whichever way they are wound, and with `allSolid` open ones too. Adds to the warnings. */
export async function buildMeshes(assembly: Assembly, allSolid = false): Promise<AssemblyPart[]> {
  const inward: string[] = [];
  const open: string[] = [];
  const parts = await assembly.build((geometry, name) => {
    const shape = mesh(geometry);
    const { rim, volume } = shape.parts.topology;
    const isClosed = rim.length === 0;
    if (isClosed && volume < 0) inward.push(name);
    if (!isClosed && !allSolid) open.push(name);
    const isSolid = allSolid || (isClosed && volume !== 0);
    return isSolid === shape.solid ? shape : new Mesh(shape.parts, isSolid);
  });
  if (inward.length > 0) assembly.warnings.push(`${listed(inward)} wound inward, and taken as solid.`);
  if (open.length > 0) {
    assembly.warnings.push(
      `${listed(open)} not closed, so only the surface is checked. --solid checks the inside too.`,
    );
  }
  return parts;
}

export function isBounded(shape: Shape): boolean {
  const { min, max } = bounds({ shape });
  return [...min, ...max].every(Number.isFinite);
}

const MOST_LISTED = 5;

/** The names as the subject of a sentence, with its verb. */
function listed(names: string[]): string {
  const quoted = names.slice(0, MOST_LISTED).map((name) => `"${name}"`);
  const more = names.length > MOST_LISTED ? ` and ${grouped(names.length - MOST_LISTED)} more` : '';
  return `${quoted.join(', ')}${more} ${names.length === 1 ? 'is' : 'are'}`;
}
