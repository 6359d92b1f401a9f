import { checkLimit } from '../../model/faults.ts';
import type { Model } from '../../model/model.ts';
import { type Affine, affineOf, compose, IDENTITY, Placer } from '../../model/placement.ts';
import type { Source } from '../../sources/source.ts';
import { Field } from '../json.ts';
import { Accessors } from './accessors.ts';
import { Buffers } from './buffers.ts';
import { openContainer } from './container.ts';
import { Meshes } from './meshes.ts';

const IDENTITY_4X4 = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** A node and the map from its space to the world's, by the node's path. */
type PlacedNodes = Map<string, { node: Field; map: Affine }>;

/** Reads glTF or GLB: a part for each mesh node of the default scene. */
export async function readGLTF(source: Source): Promise<Model> {
  const container = openContainer(source.bytes);
  const { root } = container;
  const warnings = new Set<string>();
  const accessors = new Accessors(root, new Buffers(container, source));
  const meshes = new Meshes(accessors, warnings);
  const placer = new Placer();
  const nodes = placeNodes(root, topNodes(root, warnings));

  for (const { node, map } of nodes.values()) {
    if (!node.get('mesh').exists) continue;
    if (!node.get('skin').exists && map.slice(0, 9).every((entry) => entry === 0)) {
      warnings.add(`${node.path} is hidden by a scale of zero, and is left out.`);
      continue;
    }
    const mesh = node.get('mesh').lookUp(root.get('meshes'));
    const geometry = await meshes.read(mesh, node.get('weights'));
    if (geometry.indices.length === 0) continue;
    const name = node.get('name').text('') || mesh.get('name').text('') || node.path;
    const instances = node.get('extensions').get('EXT_mesh_gpu_instancing').get('attributes');
    if (instances.exists) {
      for (const [i, instance] of (await readInstances(instances, accessors)).entries()) {
        placer.add(`${name}[${i}]`, geometry, compose(map, instance), instances.path);
      }
    } else if (node.get('skin').exists) {
      warnings.add(`${node.path} is skinned, and is read in its bind pose.`);
      const skin = node.get('skin').lookUp(root.get('skins'));
      placer.add(name, geometry, await bindPose(skin, root, nodes, accessors), node.path);
    } else placer.add(name, geometry, map, node.path);
  }
  return { parts: placer.parts, unit: 'm', warnings: [...warnings] };
}

/** A file without scenes is a library: all its trees are read, or failing those, all its meshes. */
function topNodes(root: Field, warnings: Set<string>): Field[] {
  const nodes = root.get('nodes');
  const scenes = root.get('scenes').items();
  if (scenes.length === 0 && !nodes.exists) {
    return root
      .get('meshes')
      .items()
      .map(({ path }, mesh) => new Field({ mesh }, path));
  }
  if (scenes.length === 0) {
    const children = new Set(nodes.items().flatMap((node) => node.get('children').numbers()));
    return nodes.items().filter((_, i) => !children.has(i));
  }
  const scene = root.get('scene').exists ? root.get('scene').lookUp(root.get('scenes')) : scenes[0];
  if (scenes.length > 1) warnings.add(`there are ${scenes.length} scenes, and only ${scene.path} is read.`);
  const indices = scene.get('nodes').items();
  return indices.map((index) => index.lookUp(nodes));
}

/** Walks the trees of nodes, parents first. */
function placeNodes(root: Field, tops: Field[]): PlacedNodes {
  const placed: PlacedNodes = new Map();
  const visit = (node: Field, parent: Affine, level: number): void => {
    checkLimit('levels of nodes', level, node.path);
    if (placed.has(node.path)) node.fail('it has two parents, or is its own ancestor. Nodes must form trees.');
    const map = compose(parent, localMap(node));
    placed.set(node.path, { node, map });
    for (const child of node.get('children').items()) visit(child.lookUp(root.get('nodes')), map, level + 1);
  };
  for (const top of tops) visit(top, IDENTITY, 1);
  return placed;
}

function localMap(node: Field): Affine {
  const matrix = node.get('matrix');
  if (matrix.exists) return affineOf4x4(matrix.numbers(IDENTITY_4X4), matrix);
  const rotation = node.get('rotation').numbers([0, 0, 0, 1]);
  if (rotation.every((component) => component === 0)) node.get('rotation').expected('a unit quaternion');
  return affineOf(node.get('translation').numbers([0, 0, 0]), rotation, node.get('scale').numbers([1, 1, 1]));
}

/** glTF stores a matrix by columns. One stored by rows would silently lose its translation. */
function affineOf4x4(matrix: number[], place: Field): Affine {
  const float32Rounding = 2 ** -20;
  if (![3, 7, 11, 15].every((i) => Math.abs(matrix[i] - IDENTITY_4X4[i]) <= float32Rounding)) {
    place.fail('the last row of a matrix must be 0, 0, 0, 1. It may be transposed.');
  }
  return matrix.filter((_, i) => i % 4 !== 3);
}

async function readInstances(attributes: Field, accessors: Accessors): Promise<Affine[]> {
  const column = async (name: string, fallback: number[]): Promise<(instance: number) => ArrayLike<number>> => {
    const index = attributes.get(name);
    if (!index.exists) return () => fallback;
    const width = fallback.length;
    const values = await accessors.read(index, width === 4 ? 'VEC4' : 'VEC3');
    if (values.length !== width * length) index.fail('every attribute must have the same number of instances.');
    return (instance) => values.subarray(width * instance, width * (instance + 1));
  };
  const first = attributes.get(Object.keys(attributes.value as object)[0] ?? 'TRANSLATION');
  const length = accessors.describe(first).get('count').count();
  checkLimit('parts', length, attributes.path);
  const position = await column('TRANSLATION', [0, 0, 0]);
  const rotation = await column('ROTATION', [0, 0, 0, 1]);
  const scale = await column('SCALE', [1, 1, 1]);
  return Array.from({ length }, (_, i) => affineOf(position(i), rotation(i), scale(i)));
}

/** A skinned mesh ignores its own node and follows its joints, which in the bind pose all agree with the first. */
async function bindPose(skin: Field, root: Field, nodes: PlacedNodes, accessors: Accessors): Promise<Affine> {
  const joint = skin.get('joints').items()[0] ?? skin.get('joints').expected('at least one joint');
  const map = nodes.get(joint.lookUp(root.get('nodes')).path)?.map ?? joint.fail('the joint is not in the scene.');
  const inverses = skin.get('inverseBindMatrices');
  if (!inverses.exists) return map;
  return compose(map, affineOf4x4([...(await accessors.read(inverses, 'MAT4')).subarray(0, 16)], inverses));
}
