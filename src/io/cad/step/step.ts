// Reads STEP: a part for each use of each solid, in this file and in those that it refers to.
import { describe } from '../../../core/errors.ts';
import { memoize } from '../../../core/memoize.ts';
import { type Assembly, checkSize, emptyAssembly, partsOf } from '../../model/assembly.ts';
import { checkLimit, inFile } from '../../model/faults.ts';
import type { MeshingChoices, Model } from '../../model/model.ts';
import { type Affine, IDENTITY } from '../../model/placement.ts';
import { convert, unitOfLength } from '../../model/units.ts';
import type { Source } from '../../sources/source.ts';
import type { Entity } from '../entity.ts';
import { Exchange } from '../exchange.ts';
import { frameOf, mapBetween, unitOf } from './frames.ts';
import { type Body, meshBody, SOLID } from './solids.ts';
import { Structure } from './structure.ts';

const STEP_FILE = /\.(stp|step|p21)$/i;

/** A product's bodies are those of the first kind that it has: the later ones repeat those, or are datum planes. */
const KINDS_OF_BODY = [
  /^(?!TESSELLATED).*(BREP|SOLID|SURFACE_MODEL)/,
  /^TESSELLATED_(SOLID|SHELL)$/,
  /^GEOMETRIC_SET$/,
];

/** What all the files of one assembly share. */
interface Reading {
  /** The length of the result's unit. */
  millimetres: number;
  warnings: string[];
  /** By the name of their file. */
  files: Map<string, Assembly>;
  /** Meshed last, so that a missing file or a runaway assembly is refused before the slow work. */
  bodies: { body: Body; name: string; assembly: Assembly }[];
}

export async function readSTEP(source: Source, choices: MeshingChoices): Promise<Model> {
  const structure = new Structure(new Exchange(source.bytes));
  const shapes = structure.roots.flatMap(({ id }) => structure.representationsOf(id));
  const stated = shapes.map(unitOf).find(Boolean);
  const unit = stated ? (unitOfLength(stated) ?? 'mm') : null;
  const millimetres = convert(1, unit ?? 'mm', 'mm');
  const reading: Reading = { millimetres, warnings: [], files: new Map(), bodies: [] };
  const root = await new FileReader(source, structure, reading, 0).read();
  checkSize(root);

  const options = { millimetres, deflection: choices.deflection?.(unit), occt: choices.occt };
  let triangles = 0;
  for (const [i, { body, name, assembly }] of reading.bodies.entries()) {
    choices.onProgress?.(i, reading.bodies.length);
    const label = `${assembly.place}: ${describe(name || assembly.name)}`;
    const warn = (text: string): void => void reading.warnings.push(`${label} ${text}`);
    const geometry = await meshBody(body, options, warn);
    if (geometry) assembly.bodies.push({ name, geometry });
    else warn('cannot be meshed, and is left out.');
    triangles += (geometry?.indices.length ?? 0) / 3;
    checkLimit('triangles', triangles);
  }
  return { parts: partsOf(root), unit, warnings: reading.warnings };
}

/** Makes the assemblies of one file. */
class FileReader {
  /** By the number of a product definition, or of a representation that is placed without a product. */
  private readonly assemblies = new Map<number, Assembly>();
  private readonly usedItems = new Set<number>();
  private readonly itemsIn = memoize((id: number) => new Set(this.structure.file.get(id).as('REPRESENTATION').ids(1)));

  constructor(
    private readonly source: Source,
    private readonly structure: Structure,
    private readonly reading: Reading,
    /** How many files lead to this one. */
    private readonly depth: number,
  ) {}

  async read(): Promise<Assembly> {
    const { file, roots } = this.structure;
    const root = emptyAssembly('', this.source.name);
    this.reading.files.set(this.source.name, root);
    root.members = roots.map((product) => ({ assembly: this.assemblyOf(product), map: IDENTITY }));
    // The map grows as members are found.
    for (const [id, assembly] of this.assemblies) await this.fill(assembly, id);
    const strays = file
      .all(/^(MANIFOLD_SOLID_BREP|BREP_WITH_VOIDS|FACETED_BREP)$/)
      .filter(({ id }) => !this.usedItems.has(id));
    if (strays.length > 0)
      this.warn(strays[0].place, `${strays.length} solids are in no product's assembly, and are left out.`);
    return root;
  }

  private assemblyOf(entity: Entity): Assembly {
    const name = entity.type.startsWith('PRODUCT_DEFINITION') ? this.structure.nameOf(entity) : '';
    const assembly = this.assemblies.get(entity.id) ?? emptyAssembly(name, this.placeOf(entity.place));
    this.assemblies.set(entity.id, assembly);
    return assembly;
  }

  private async fill(assembly: Assembly, id: number): Promise<void> {
    const representations = this.structure.representationsOf(id);
    const bodyCount = this.addBodies(assembly, representations);
    this.addMembers(assembly, id, representations);
    if (bodyCount > 0) return;
    // An assembly that lists its members may name a file too, which then holds those same members.
    if (assembly.members.length > 0) return;
    const files = this.structure.filesOf(id);
    const paths = files.flatMap((names) => names.find((name) => STEP_FILE.test(name)) ?? []);
    for (const path of new Set(paths)) await this.addExternal(assembly, path);
    // Materials are products too, with no shape at all.
    if (paths.length > 0 || representations.length === 0) return;
    const cause = files[0]?.[0]
      ? `is kept in ${describe(files[0][0])}, which is not STEP,`
      : 'has no solid or surface,';
    this.warn(`#${id}`, `${describe(assembly.name)} ${cause} and is left out.`);
  }

  /** Each solid is a body, and so are all the surfaces of a representation together. Returns how many there are. */
  private addBodies(assembly: Assembly, representations: Entity[]): number {
    const { structure, usedItems } = this;
    const { file } = structure;
    const hasSurface = ({ id }: Entity): boolean =>
      file.closure([id]).some((inner) => /(BOUNDED|TRIMMED|SPLINE)_SURFACE/.test(file.typeOf(inner)));
    const seen = new Set<number>();
    const bodiesOf = (representation: Entity, kind: RegExp): { body: Body; name: string }[] => {
      const items = structure
        .itemsOf(representation, kind)
        .filter(
          (item) => !seen.has(item.id) && seen.add(item.id) && (item.type !== 'GEOMETRIC_SET' || hasSurface(item)),
        );
      const surfaces = items.filter(({ type }) => !SOLID.test(type));
      const groups = [...items.filter(({ type }) => SOLID.test(type)).map((solid) => [solid]), surfaces];
      return groups
        .filter((group) => group.length > 0)
        .map((group) => ({
          body: { file, representation, items: group.map(({ id }) => id) },
          name: group[0].text(0).replace(/^NONE$/, ''),
        }));
    };
    for (const kind of KINDS_OF_BODY) {
      const bodies = representations.flatMap((representation) => bodiesOf(representation, kind));
      for (const id of seen) usedItems.add(id);
      for (const { body, name } of bodies)
        this.reading.bodies.push({ body, name: bodies.length > 1 ? name : '', assembly });
      if (bodies.length > 0) return bodies.length;
    }
    return 0;
  }

  /** A member is placed by a relationship between two representations, or by a mapped item in its assembly's. */
  private addMembers(assembly: Assembly, id: number, representations: Entity[]): void {
    const { structure } = this;
    const usages = structure.usagesIn(id);
    const related = new Set<number>();
    for (const { member, placement } of usages) {
      if (!placement) continue;
      related.add(member.id);
      assembly.members.push({ assembly: this.assemblyOf(member), map: this.mapOf(placement, member) });
    }
    const mapped = new Set<number>();
    for (const outer of representations) {
      for (const item of structure.itemsOf(outer, /MAPPED_ITEM/)) {
        const [origin, inner] = [item.follow(1).follow(0), item.follow(1).follow(1)];
        const owner = structure.ownerOf(inner);
        const member = owner && owner.id !== id ? owner : inner;
        if (related.has(member.id)) continue;
        mapped.add(member.id);
        const map = mapBetween(this.frameIn(origin, inner), this.frameIn(item.follow(2), outer));
        assembly.members.push({ assembly: this.assemblyOf(member), map });
      }
    }
    for (const { member, placement } of usages) {
      if (placement || mapped.has(member.id)) continue;
      this.warn(
        member.place,
        `${describe(structure.nameOf(member))} has no placement, and is put at its assembly's origin.`,
      );
      assembly.members.push({ assembly: this.assemblyOf(member), map: IDENTITY });
    }
  }

  /** The member should come first, in the relationship and in its transformation, but programs swap either. */
  private mapOf(placement: Entity, member: Entity): Affine {
    if (!placement.type.includes('WITH_TRANSFORMATION')) return IDENTITY;
    const relationship = placement.as('REPRESENTATION_RELATIONSHIP');
    const transformation = placement.as('REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION').follow(-1);
    const shapes = [relationship.follow(2), relationship.follow(3)];
    if (transformation.type !== 'ITEM_DEFINED_TRANSFORMATION') return this.frameIn(transformation, shapes[1]);
    const frames = [transformation.follow(2), transformation.follow(3)];
    const holds = (shape: number, frame: number): boolean => this.itemsIn(shapes[shape].id).has(frames[frame].id);
    if (!holds(0, 0) && !holds(1, 1) && holds(0, 1) && holds(1, 0)) frames.reverse();
    const [first, second] = frames.map((frame, i) => this.frameIn(frame, shapes[i]));
    const isMember = (shape: Entity): boolean => this.structure.ownerOf(shape)?.id === member.id;
    return isMember(shapes[1]) && !isMember(shapes[0]) ? mapBetween(second, first) : mapBetween(first, second);
  }

  private frameIn(item: Entity, representation: Entity): Affine {
    return frameOf(item, (unitOf(representation) ?? 1) / this.reading.millimetres);
  }

  private async addExternal(assembly: Assembly, path: string): Promise<void> {
    const { reading, depth } = this;
    checkLimit('files that lead to each other', depth + 1);
    const source = await inFile(describe(assembly.name), () => this.source.open(path));
    const read = (): Promise<Assembly> =>
      new FileReader(source, new Structure(new Exchange(source.bytes)), reading, depth + 1).read();
    const root = reading.files.get(source.name) ?? (await inFile(source.name, read));
    // The file's one product is the one that refers to it, so it adds no level to the path.
    if (root.members.length === 1 && root.members[0].assembly !== assembly) root.members[0].assembly.name = '';
    assembly.members.push({ assembly: root, map: IDENTITY });
  }

  private placeOf(place: string): string {
    return this.depth > 0 ? `${this.source.name}: ${place}` : place;
  }

  private warn(place: string, text: string): void {
    this.reading.warnings.push(`${this.placeOf(place)}: ${text}`);
  }
}
