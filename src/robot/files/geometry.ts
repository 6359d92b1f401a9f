// A link's <collision> elements as colliders.
import { describe } from '../../base/errors.ts';
import { mesh } from '../../concave/shapes/mesh.ts';
import { checkLimit, inFile } from '../../io/model/faults.ts';
import type { Model } from '../../io/model/model.ts';
import { affineOf, compose, transformGeometry } from '../../io/model/placement.ts';
import { readModel } from '../../io/readers/read.ts';
import type { XMLElement } from '../../io/readers/xml.ts';
import { box, capsule, cylinder, sphere } from '../../shapes/public.ts';
import type { Collider } from '../../shapes/shape.ts';
import { Placement } from '../kinematics/placement.ts';
import { readNumbers, readOrigin, readText } from './attributes.ts';
import type { MeshFinder } from './mesh-finder.ts';

/** URDF's cylinders lie along Z, and the library's along Y. */
const Y_TO_Z = [Math.SQRT1_2, 0, 0, Math.SQRT1_2];

export class GeometryReader {
  private readonly models = new Map<string, Model>();
  /** By scale and file, so that links which repeat a mesh share its shapes. */
  private readonly meshes = new Map<string, Collider[]>();
  private triangles = 0;
  private parts = 0;

  constructor(
    private readonly finder: MeshFinder,
    private readonly solid: boolean | undefined,
    private readonly warnings: string[],
  ) {}

  async read(link: XMLElement): Promise<Collider[]> {
    const colliders: Collider[] = [];
    for (const collision of link.all('collision')) {
      const origin = readOrigin(collision);
      const elements = collision.all('geometry').flatMap((geometry) => geometry.children);
      if (elements.length === 0) collision.refuse('<collision> needs a <geometry> with a shape in it.');
      for (const element of elements) {
        for (const collider of element.tag === 'mesh' ? await this.readMesh(element) : [readPrimitive(element)]) {
          checkLimit('parts', ++this.parts, element.place);
          const placed = new Placement().read(collider, 'collider');
          colliders.push({ shape: collider.shape, ...placed.setProduct(origin, placed).toPose() });
        }
      }
    }
    return colliders;
  }

  /** One collider for each part of the file, so that each can be a solid of its own. */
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
    let model = this.models.get(filename);
    if (!model) {
      model = await readModel(await this.finder.open(filename));
      this.models.set(filename, model);
      for (const warning of model.warnings) this.warnings.push(warning);
    }
    for (const { geometry } of model.parts) this.triangles += geometry.indices.length / 3;
    checkLimit('triangles', this.triangles);
    const scaling = affineOf([0, 0, 0], [0, 0, 0, 1], scale);
    return model.parts.map(({ geometry, position, rotation }) => {
      const placed = transformGeometry(geometry, compose(scaling, affineOf(position, rotation)));
      return { shape: mesh({ ...placed, solid: this.solid }) };
    });
  }
}

function readPrimitive(element: XMLElement): Collider {
  const { tag } = element;
  const sizes = (name: string, count = 1): number[] => {
    const numbers = readNumbers(element, name, [count]);
    return numbers.some((size) => size < 0) ? element.refuse(`"${name}" of <${tag}> must not be negative.`) : numbers;
  };
  if (tag === 'box') return { shape: box({ halfExtents: sizes('size', 3).map((size) => size / 2) }) };
  if (tag === 'sphere') return { shape: sphere({ radius: sizes('radius')[0] }) };
  if (tag === 'cylinder' || tag === 'capsule' || tag === 'drake:capsule') {
    const make = tag === 'cylinder' ? cylinder : capsule;
    return { shape: make({ radius: sizes('radius')[0], halfHeight: sizes('length')[0] / 2 }), rotation: Y_TO_Z };
  }
  return element.refuse(`the geometry ${describe(tag)} is unknown. Use a box, sphere, cylinder, capsule or mesh.`);
}
