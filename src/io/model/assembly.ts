// The product trees of STEP, 3MF and COLLADA, in which one subassembly may be used many times.
import { checkLimit, damaged } from './faults.ts';
import { pathTo } from './ids.ts';
import type { Geometry, Part } from './model.ts';
import { type Affine, compose, IDENTITY, Placer } from './placement.ts';

export interface Assembly {
  /** Empty to go by the name of the assembly that holds it. */
  name: string;
  /** Where the file defines it, for messages. */
  place: string;
  /** Its own solids. One with a name becomes the part `assembly:body`. */
  bodies: { name: string; geometry: Geometry }[];
  members: { assembly: Assembly; map: Affine }[];
}

export function emptyAssembly(name: string, place: string): Assembly {
  return { name, place, bodies: [], members: [] };
}

/** A part for each use of each body. */
export function partsOf(root: Assembly): Part[] {
  checkSize(root);
  const placer = new Placer();
  const visit = (assembly: Assembly, map: Affine, outerName: string, outerPath: string): void => {
    const name = assembly.name || outerName;
    const path = pathTo(outerPath, assembly.name);
    for (const body of assembly.bodies) {
      const withBody = (text: string): string => [text, body.name].filter(Boolean).join(':');
      placer.add({ name: withBody(name), id: withBody(path) }, body.geometry, map, assembly.place);
    }
    for (const member of assembly.members) visit(member.assembly, compose(map, member.map), name, path);
  };
  visit(root, IDENTITY, '', '');
  return placer.parts;
}

/** Counts without expanding, since a few levels that each repeat the next could ask for any amount of work. */
export function checkSize(root: Assembly): void {
  const sizes = new Map<Assembly, { uses: number; levels: number } | 'open'>();
  const measure = (assembly: Assembly, depth: number): { uses: number; levels: number } => {
    const known = sizes.get(assembly);
    if (known === 'open') damaged(assembly.place, 'this assembly holds an instance of itself.');
    checkLimit('levels of nodes', depth + (known?.levels ?? 0), assembly.place);
    if (known) return known;
    sizes.set(assembly, 'open');
    const size = { uses: assembly.bodies.length, levels: 0 };
    for (const member of assembly.members) {
      const { uses, levels } = measure(member.assembly, depth + 1);
      size.uses += 1 + uses;
      size.levels = Math.max(size.levels, 1 + levels);
    }
    checkLimit('placed assemblies and bodies', size.uses, assembly.place);
    sizes.set(assembly, size);
    return size;
  };
  measure(root, 0);
}
