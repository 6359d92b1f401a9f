// COLLADA, brought into metres. Its <up_axis> turns nothing, as in ROS: coordinates stay as the file has them.
import { describe } from '../../../base/errors.ts';
import { Vector } from '../../../math/vector.ts';
import { checkLimit, unsupported } from '../../model/faults.ts';
import type { Geometry, Model } from '../../model/model.ts';
import { type Affine, affineOf, compose, IDENTITY, Placer } from '../../model/placement.ts';
import { parseDecimal } from '../numbers.ts';
import { parseXML, type XMLElement } from '../xml.ts';
import { readGeometry } from './geometry.ts';
import { follow, indexById, readList } from './lists.ts';

const ORIGIN = [0, 0, 0];
const UNTURNED = [0, 0, 0, 1];

export function readCOLLADA(bytes: Uint8Array): Model {
  const root = parseXML(bytes);
  if (root.tag !== 'COLLADA') unsupported(`the root element is ${describe(root.tag)}, not "COLLADA".`);
  const metres = readUnit(root.child('asset')?.child('unit'));
  const scaling = affineOf(ORIGIN, UNTURNED, [metres, metres, metres]);
  const walker = new SceneWalker(root);
  const scenes = library(root, 'library_visual_scenes', 'visual_scene');
  const chosen = root.child('scene')?.child('instance_visual_scene');
  const scene = chosen ? follow(chosen, 'url', indexById(scenes)) : scenes[0];
  if (scene) walker.visit(scene, scaling, 0);
  else for (const geometry of walker.geometries.values()) walker.add('', geometry, scaling);
  return { parts: walker.placer.parts, unit: 'm', warnings: [...walker.warnings] };
}

function readUnit(unit: XMLElement | undefined): number {
  const text = unit?.attributes.meter;
  if (!unit || text === undefined) return 1;
  const metres = parseDecimal(text.trim().replace(',', '.'));
  return metres > 0 ? metres : unit.refuse(`"meter" of <unit> must be a positive number, but is ${describe(text)}.`);
}

function library(root: XMLElement, name: string, tag: string): XMLElement[] {
  return root.all(name).flatMap((shelf) => shelf.all(tag));
}

function nodesUnder(element: XMLElement): XMLElement[] {
  const nodes = element.all('node');
  for (const node of nodes) for (const child of node.all('node')) nodes.push(child);
  return nodes;
}

class SceneWalker {
  readonly placer = new Placer();
  readonly warnings = new Set<string>();
  readonly geometries: Map<string, XMLElement>;
  private readonly nodes: Map<string, XMLElement>;
  private readonly controllers: Map<string, XMLElement>;
  private readonly read = new Map<XMLElement, Geometry | null>();
  private readonly transforms = new Map<XMLElement, Affine | null>();
  private readonly open = new Set<XMLElement>();
  private visited = 0;

  constructor(root: XMLElement) {
    const holders = [...root.all('library_nodes'), ...library(root, 'library_visual_scenes', 'visual_scene')];
    this.nodes = indexById(holders.flatMap(nodesUnder));
    this.geometries = indexById(library(root, 'library_geometries', 'geometry'));
    this.controllers = indexById(library(root, 'library_controllers', 'controller'));
  }

  visit(node: XMLElement, outer: Affine, depth: number): void {
    if (this.open.has(node)) node.refuse('this node holds an instance of itself.');
    checkLimit('levels of nodes', depth, node.place);
    // A few nodes that each repeat the next could otherwise ask for any amount of work.
    this.visited += node.children.length;
    checkLimit('placed elements', this.visited, node.place);
    this.open.add(node);
    const map = node.children.reduce((sofar, child) => this.after(sofar, child), outer);
    const name = node.attributes.name ?? node.attributes.id ?? '';
    for (const child of node.children) {
      if (child.tag === 'node') this.visit(child, map, depth + 1);
      else if (child.tag === 'instance_node') this.visit(follow(child, 'url', this.nodes), map, depth + 1);
      else if (child.tag === 'instance_geometry') this.add(name, follow(child, 'url', this.geometries), map);
      else if (child.tag === 'instance_controller') this.addControlled(name, child, map);
    }
    this.open.delete(node);
  }

  add(name: string, element: XMLElement, map: Affine): void {
    if (!this.read.has(element)) {
      const mesh = element.child('mesh');
      if (!mesh) this.warnings.add(`${element.place}: a geometry that is not a <mesh> is left out.`);
      this.read.set(element, mesh ? readGeometry(mesh) : null);
    }
    const geometry = this.read.get(element);
    if (geometry) this.placer.add(name || (element.attributes.name ?? ''), geometry, map, element.place);
  }

  private addControlled(name: string, instance: XMLElement, map: Affine): void {
    const controller = follow(instance, 'url', this.controllers);
    const deformer = controller.child('morph') ?? controller.needChild('skin');
    const binding = deformer.child('bind_shape_matrix');
    this.warnings.add(`${controller.place}: a skinned or morphed mesh is read in its rest pose.`);
    this.add(name, follow(deformer, 'source', this.geometries), binding ? this.after(map, binding) : map);
  }

  /** The map after an element, which changes it only if it is a transform. */
  private after(map: Affine, element: XMLElement): Affine {
    if (!this.transforms.has(element)) this.transforms.set(element, readTransform(element));
    const transform = this.transforms.get(element);
    return transform ? compose(map, transform) : map;
  }
}

function readTransform(element: XMLElement): Affine | null {
  const { tag } = element;
  if (tag === 'translate') return affineOf(readList(element, 3), UNTURNED);
  if (tag === 'scale') return affineOf(ORIGIN, UNTURNED, readList(element, 3));
  if (tag === 'rotate') {
    const [x, y, z, degrees] = readList(element, 4);
    const [axis, half] = [new Vector(x, y, z), (degrees * Math.PI) / 360];
    return axis.normalize() ? affineOf(ORIGIN, [...axis.scale(axis, Math.sin(half)).toTuple(), Math.cos(half)]) : null;
  }
  if (tag === 'lookat') return readLookAt(readList(element, 9));
  if (tag === 'skew') element.refuse('<skew> is not read. Export with transforms baked into matrices.');
  if (tag !== 'matrix' && tag !== 'bind_shape_matrix') return null;
  const rows = readList(element, 16);
  return IDENTITY.map((_, i) => rows[4 * (i % 3) + Math.floor(i / 3)]);
}

/** From an eye, the point that it looks at along -Z, and which way is up. */
function readLookAt(numbers: Float64Array): Affine {
  const [eye, back, up] = [0, 3, 6].map((at) => new Vector().load(numbers, at));
  back.subtract(eye, back).normalize();
  const right = new Vector().cross(up, back);
  right.normalize();
  return [right, up.cross(back, right), back, eye].flatMap((column) => column.toTuple());
}
