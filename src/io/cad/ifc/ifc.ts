// Reads IFC: a part for each element that has a body, with its openings cut out.
import { describe } from '../../../core/errors.ts';
import { checkLimit } from '../../model/faults.ts';
import type { Geometry, MeshingChoices, Model } from '../../model/model.ts';
import { Placer } from '../../model/placement.ts';
import { unitOfLength } from '../../model/units.ts';
import { asciiCompatible } from '../../readers/text.ts';
import type { Source } from '../../sources/source.ts';
import type { Entity } from '../entity.ts';
import { Exchange } from '../exchange.ts';
import { type Meshing, refinable, refinedTo } from '../surface.ts';
import { millimetresIn } from '../units.ts';
import { curvatureOf, deflectionOf, segmentsFor } from './curves.ts';
import { type ElementChoice, type ElementMesh, meshElements } from './elements.ts';

/** Products that have a shape, but no matter. */
const IMMATERIAL =
  /^IFC(SPACE$|OPENING|VOIDINGFEATURE|(EXTERNAL)?SPATIAL|VIRTUALELEMENT|ANNOTATION|GRID|BUILDING(STOREY)?$)/;

/** These two spare the parsing of most entities: geometry has no GlobalId, and properties and relationships no shape. */
const MAY_BE_ELEMENT = /^IFC(?!REL|PROPERTY|CARTESIAN)/;
const STARTS_WITH_GLOBAL_ID = /^[^(]*\(\s*'/;

const MAY_BE_OPEN = /SURFACEMODEL|FACESET|IRREGULARNETWORK/;

/** web-ifc's cutting of openings slows sharply with more. */
const DEFAULT_SEGMENTS = 24;
const MOST_SEGMENTS = 1024;

export async function readIFC({ bytes }: Source, choices: MeshingChoices): Promise<Model> {
  const file = new Exchange(bytes);
  const building = new Building(file, choices.webIfc);
  const { elements, unit, settings } = building;
  const meshes = new Map<number, ElementMesh>();
  const choice = { ...settings, ids: elements.map(({ id }) => id), segments: DEFAULT_SEGMENTS };
  await meshElements(asciiCompatible(bytes), choice, (id, mesh) => meshes.set(id, mesh));

  const wanted = choices.deflection?.(unit);
  const warnings: string[] = [];
  const placer = new Placer();
  const finished = new Map<Geometry, Geometry>();
  let triangles = 0;
  for (const [i, element] of elements.entries()) {
    choices.onProgress?.(i, elements.length);
    const name = element.text(2) || element.type;
    const warn = (text: string): void => void warnings.push(`${element.place}: ${describe(name)} ${text}`);
    const mesh = meshes.get(element.id);
    if (!mesh) {
      if (bodiesOf(element).length > 0) warn('cannot be meshed, and is left out.');
      continue;
    }
    if (!finished.has(mesh.geometry)) {
      const geometry = await refinedTo(building.withSurface(element, mesh), wanted, warn);
      triangles += geometry.indices.length / 3;
      checkLimit('triangles', triangles, element.place);
      finished.set(mesh.geometry, geometry);
    }
    placer.add({ name, id: element.text(0) }, finished.get(mesh.geometry) as Geometry, mesh.frame, element.place);
  }
  return { parts: placer.parts, unit, warnings };
}

/** Every schema gives a product its shape as the seventh attribute. */
function elementsOf(file: Exchange): Entity[] {
  const isShape = (id: number): boolean => file.has(id) && file.typeOf(id) === 'IFCPRODUCTDEFINITIONSHAPE';
  const candidates = file.all(MAY_BE_ELEMENT, STARTS_WITH_GLOBAL_ID);
  return candidates.filter((entity) => !IMMATERIAL.test(entity.type) && entity.ids(6).some(isShape));
}

/** An element may also have an axis, a footprint or a bounding box. */
function bodiesOf(element: Entity): Entity[] {
  return element
    .follow(6)
    .list(2)
    .filter((shape) => /^(body|facetation|$)/i.test(shape.text(1)));
}

class Building {
  readonly elements: Entity[];
  /** The file's own, or metres in place of one that we have no name for, such as the US survey foot. */
  readonly unit: string | null;
  readonly settings: Pick<ElementChoice, 'toMetres' | 'webIfc'>;
  /** By an element's number, the relationships that cut openings in it. */
  private readonly voids = new Map<number, Entity[]>();
  /** By an element's number, the relationship that makes it a piece of another, whose openings cut it too. */
  private readonly wholes = new Map<number, Entity>();
  private readonly projects: Entity[];

  constructor(
    private readonly file: Exchange,
    webIfc: object | undefined,
  ) {
    this.projects = file.all(/^IFCPROJECT$/);
    const units = this.projects[0]?.optional(8)?.list(0) ?? [];
    const length = units.find((unit) => unit.text(1) === '.LENGTHUNIT.');
    const named = length ? unitOfLength(millimetresIn(length)) : null;
    this.unit = named === undefined ? 'm' : named;
    this.settings = { toMetres: named === undefined, webIfc };
    this.elements = elementsOf(file);
    for (const link of file.all(/^IFCRELVOIDSELEMENT$/)) {
      const [host] = link.ids(4);
      if (!this.voids.get(host)?.push(link)) this.voids.set(host, [link]);
    }
    for (const link of file.all(/^IFCRELAGGREGATES$/)) {
      if (this.voids.has(link.ids(4)[0])) for (const piece of link.ids(5)) this.wholes.set(piece, link);
    }
  }

  /** The geometry of an element, and for a curved one the means to mesh it again. */
  withSurface(element: Entity, { geometry: triangles, frame, stretch }: ElementMesh): Geometry {
    const { file, settings } = this;
    const whole = this.wholes.get(element.id);
    const voids = [element.id, ...(whole?.ids(4) ?? [])].flatMap((id) => this.voids.get(id) ?? []);
    const openings = voids.flatMap((link) => link.optional(5)?.ids(6) ?? []);
    const held = (roots: number[]): number[] => file.closure(roots).filter((id) => file.has(id));
    const shape = held([...bodiesOf(element).map(({ id }) => id), ...openings]);
    // web-ifc often leaves a solid's faces wound both ways, or cracked.
    const solid = shape.some((id) => MAY_BE_OPEN.test(file.typeOf(id))) ? undefined : true;
    const geometry = { ...triangles, solid };
    const { radius, curvesBothWays } = curvatureOf(file, shape, geometry, stretch);
    if (radius === 0) return geometry;

    const remesh = async (deflection: number): Promise<Meshing | null> => {
      const segments = Math.min(segmentsFor(radius, deflection), MOST_SEGMENTS);
      const roots = [element, ...this.projects, ...voids, ...(whole ? [whole] : [])].map(({ id }) => id);
      let finer: Meshing | null = null;
      await meshElements(file.excerpt(held(roots)), { ...settings, ids: [element.id], segments, frame }, (_, mesh) => {
        finer = { geometry: { ...mesh.geometry, solid }, deflection: deflectionOf(radius, segments) };
      });
      return finer;
    };
    return refinable({ geometry, deflection: deflectionOf(radius, DEFAULT_SEGMENTS) }, curvesBothWays, remesh);
  }
}
