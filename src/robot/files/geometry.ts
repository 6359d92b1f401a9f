// A link's <collision> elements as colliders.
import { describe, OsculateError } from '../../core/errors.ts';
import { box, type Collider, capsule, cylinder, ellipsoid, mesh, type Shape, sphere } from '../../index.ts';
import { checkLimit, inFile } from '../../io/model/faults.ts';
import { type Geometry, mergeGeometry } from '../../io/model/model.ts';
import { affineOf, compose, transformGeometry } from '../../io/model/placement.ts';
import { convert, readUnit } from '../../io/model/units.ts';
import { readModel } from '../../io/readers/read.ts';
import type { XMLElement } from '../../io/readers/xml.ts';
import { splitName } from '../../io/sources/source.ts';
import { product, toPose, toTransform } from '../kinematics/pose.ts';
import { quote } from '../names.ts';
import { readNumbers, readOrigin, readText } from './attributes.ts';
import type { FileFinder } from './finder.ts';
import { SHAPES } from './schema.ts';

/** URDF's cylinders lie along Z, and the library's along Y. glTF's up is Y too. */
const Y_TO_Z = [Math.SQRT1_2, 0, 0, Math.SQRT1_2];

export class GeometryReader {
  /** By file: its groups, in metres. */
  private readonly files = new Map<string, Geometry[]>();
  /** By scale and file, so that links which repeat a mesh share its shapes. */
  private readonly meshes = new Map<string, Collider[]>();
  private triangles = 0;
  private parts = 0;
  private hasSeenGLTF = false;

  constructor(
    private readonly finder: FileFinder,
    private readonly options: { solid?: boolean; gltfUpAxis?: 'y' | 'z' },
    private readonly warn: (message: string) => void,
  ) {}

  async read(link: XMLElement): Promise<Collider[]> {
    const colliders: Collider[] = [];
    for (const collision of link.all('collision')) {
      const origin = readOrigin(collision);
      for (const element of shapesOf(collision)) {
        for (const collider of element.tag === 'mesh' ? await this.readMesh(element) : [readPrimitive(element)]) {
          checkLimit('parts', ++this.parts, element.place);
          colliders.push({ shape: collider.shape, ...toPose(product(origin, toTransform(collider))) });
        }
      }
    }
    return colliders;
  }

  private async readMesh(element: XMLElement): Promise<Collider[]> {
    const filename = readText(element, 'filename').trim();
    const [x, y = x, z = x] = readNumbers(element, 'scale', [3, 1], [1]);
    if (x === 0 || y === 0 || z === 0) element.refuse('"scale" of <mesh> must not be zero.');
    const key = [x, y, z, filename].join();
    const colliders = this.meshes.get(key) ?? (await inFile(element.place, () => this.build(filename, [x, y, z])));
    this.meshes.set(key, colliders);
    return colliders;
  }

  private async build(filename: string, scale: number[]): Promise<Collider[]> {
    const groups = this.files.get(filename) ?? (await this.readFile(filename));
    this.files.set(filename, groups);
    for (const { indices } of groups) this.triangles += indices.length / 3;
    checkLimit('triangles', this.triangles);
    const scaling = affineOf([0, 0, 0], [0, 0, 0, 1], scale);
    const scaled = groups.map((group) => transformGeometry(group, scaling));
    return joinGroups(scaled, this.options.solid).map((shape) => ({ shape }));
  }

  private async readFile(filename: string): Promise<Geometry[]> {
    const { gltfUpAxis } = this.options;
    const source = await this.finder.openMesh(filename);
    const { parts, unit, warnings } = await readModel(source);
    for (const warning of warnings) this.warn(warning);
    if (parts.some(({ geometry }) => geometry.indices.length === 0)) {
      throw new OsculateError(
        'UNSUPPORTED_FORMAT',
        `${quote(filename)} holds bare points, but a link needs triangles.`,
      );
    }
    const isGLTF = ['gltf', 'glb'].includes(splitName(source).extension);
    if (isGLTF && gltfUpAxis === undefined && !this.hasSeenGLTF) {
      const remedy = "Set gltfUpAxis (--gltf-up-axis) to 'y' to turn them too, or to 'z' to keep them so.";
      this.warn(
        `glTF meshes, such as ${quote(filename)}, are taken as Z-up. RViz and Drake take them as Y-up. ${remedy}`,
      );
    }
    this.hasSeenGLTF ||= isGLTF;
    const metres = convert(1, readUnit(unit ?? 'm', 'its unit'), 'm');
    const upright = affineOf([0, 0, 0], isGLTF && gltfUpAxis === 'y' ? Y_TO_Z : [0, 0, 0, 1], [metres, metres, metres]);
    checkLimit(
      'triangles',
      parts.reduce((sum, { geometry }) => sum + geometry.indices.length / 3, 0),
    );
    return parts.map(({ geometry, position, rotation }) =>
      transformGeometry(geometry, compose(upright, affineOf(position, rotation))),
    );
  }
}

/** Exporters split a mesh by material, so a file is one solid. If it is not closed, its closed groups still are. */
function joinGroups(groups: Geometry[], solid: boolean | undefined): Shape[] {
  if (groups.length === 0) return [];
  const whole = mesh({ ...mergeGeometry(groups), solid });
  if (groups.length === 1 || solid !== undefined || whole.solid) return [whole];
  const shapes = groups.map((group) => mesh(group));
  const open = groups.filter((_, i) => !shapes[i].solid);
  if (open.length === groups.length) return [whole];
  return [...shapes.filter((shape) => shape.solid), ...(open.length > 0 ? [mesh(mergeGeometry(open))] : [])];
}

/** Other tools put their own elements beside the shape. */
function shapesOf(collision: XMLElement): XMLElement[] {
  const elements = collision.all('geometry').flatMap((geometry) => geometry.children);
  const shapes = elements.filter(({ tag }) => SHAPES.includes(tag));
  if (shapes.length > 0) return shapes;
  if (elements.length === 0) collision.refuse('<collision> needs a <geometry> with a shape in it.');
  return elements[0].refuse(
    `the geometry ${describe(elements[0].tag)} is unknown. Use a box, sphere, cylinder, capsule or mesh.`,
  );
}

function readPrimitive(element: XMLElement): Collider {
  const { tag } = element;
  const sizes = (name: string, count = 1): number[] => {
    const numbers = readNumbers(element, name, [count]);
    return numbers.some((size) => size < 0) ? element.refuse(`"${name}" of <${tag}> must not be negative.`) : numbers;
  };
  if (tag === 'box') return { shape: box({ halfExtents: sizes('size', 3).map((size) => size / 2) }) };
  if (tag === 'sphere') return { shape: sphere({ radius: sizes('radius')[0] }) };
  if (tag === 'drake:ellipsoid') return { shape: ellipsoid({ radii: ['a', 'b', 'c'].flatMap((name) => sizes(name)) }) };
  const make = tag === 'cylinder' ? cylinder : capsule;
  return { shape: make({ radius: sizes('radius')[0], halfHeight: sizes('length')[0] / 2 }), rotation: Y_TO_Z };
}
