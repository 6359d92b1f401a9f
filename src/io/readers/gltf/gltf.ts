import { checkLimit } from '../../model/faults.ts';
import { pathTo } from '../../model/ids.ts';
import type { Model } from '../../model/model.ts';
import { type Affine, affineOf, compose, IDENTITY, Placer, woundFor } from '../../model/placement.ts';
import type { Source } from '../../sources/source.ts';
import { Field } from '../json.ts';
import { unescapeURI } from '../text.ts';
import { Accessors } from './accessors.ts';
import { Buffers } from './buffers.ts';
import { openContainer } from './container.ts';
import { Meshes } from './meshes.ts';

const IDENTITY_4X4 = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** By the node's path in the JSON: the map from its space to the world's, and the names of the nodes above it. */
type PlacedNodes = Map<string, { node: Field; map: Affine; ancestry: string; isVisible: boolean }>;

/** Reads glTF or GLB: a part for each mesh node of the default scene. */
export async function readGLTF(source: Source): Promise<Model> {
  const container = openContainer(source.bytes);
  const { root } = container;
  for (const { uri } of ['buffers', 'images'].flatMap((list) => root.get(list).value).map(Object)) {
    if (typeof uri === 'string' && !uri.startsWith('data:')) source.mention?.(unescapeURI(uri));
  }
  const warnings = new Set<string>();
  const accessors = new Accessors(root, new Buffers(container, source));
  const meshes = new Meshes(accessors, warnings);
  const placer = new Placer();
  const nodes = placeNodes(root.get('nodes'), topNodes(root, warnings));

  for (const { node, map, ancestry, isVisible } of nodes.values()) {
    if (!node.get('mesh').exists) continue;
    const skin = node.get('skin').exists && node.get('skin').lookUp(root.get('skins'));
    if (!isVisible || (!skin && map.slice(0, 9).every((entry) => entry === 0))) {
      warnings.add(`${node.path} is hidden${isVisible ? ' by a scale of zero' : ''}, and is left out.`);
      continue;
    }
    const mesh = node.get('mesh').lookUp(root.get('meshes'));
    const joints = skin ? await jointMaps(skin, root, nodes, accessors) : undefined;
    const geometry = await meshes.read(mesh, node.get('weights'), joints);
    if (geometry.indices.length === 0) continue;
    const name = node.get('name').text('') || mesh.get('name').text('') || node.path;
    const id = pathTo(ancestry, name);
    const instances = node.extension('EXT_mesh_gpu_instancing').get('attributes');
    if (instances.exists) {
      for (const [i, instance] of (await readInstances(instances, accessors)).entries()) {
        placer.add({ name: `${name}[${i}]`, id }, geometry, compose(map, instance), instances.path);
      }
    } else if (joints) placer.add({ name, id }, woundFor(geometry, joints[0]), IDENTITY, node.path);
    else placer.add({ name, id }, geometry, map, node.path);
  }
  return { parts: placer.parts, unit: 'm', warnings: [...warnings] };
}

/** A file without scenes is a library: all its trees are read, or failing those, all its meshes. */
function topNodes(root: Field, warnings: Set<string>): Field[] {
  const nodes = root.get('nodes');
  const [scenes, meshes] = [root.get('scenes').items(), root.get('meshes').items()];
  if (scenes.length === 0 && !nodes.exists) return meshes.map(({ path }, mesh) => new Field({ mesh }, path));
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
function placeNodes(nodes: Field, tops: Field[]): PlacedNodes {
  const placed: PlacedNodes = new Map();
  const visit = (node: Field, outer: Affine, ancestry: string, isShown: boolean, level: number): void => {
    checkLimit('levels of nodes', level, node.path);
    if (placed.has(node.path)) node.fail('it has two parents, or is its own ancestor. Nodes must form trees.');
    const map = compose(outer, localMap(node));
    const isVisible = isShown && node.extension('KHR_node_visibility').get('visible').value !== false;
    placed.set(node.path, { node, map, ancestry, isVisible });
    const { value: name } = node.get('name');
    const path = pathTo(ancestry, typeof name === 'string' ? name : '');
    for (const child of node.get('children').items()) visit(child.lookUp(nodes), map, path, isVisible, level + 1);
  };
  for (const top of tops) visit(top, IDENTITY, '', true, 1);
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

/** A skinned mesh ignores its own node. Each joint carries it from the bind pose to where the joint now is. */
async function jointMaps(skin: Field, root: Field, nodes: PlacedNodes, accessors: Accessors): Promise<Affine[]> {
  const inverses = skin.get('inverseBindMatrices');
  const matrices = inverses.exists ? await accessors.read(inverses, 'MAT4') : null;
  const joints = skin.get('joints').items();
  if (joints.length === 0) skin.get('joints').expected('at least one joint');
  return joints.map((joint, i) => {
    const { map } = nodes.get(joint.lookUp(root.get('nodes')).path) ?? joint.fail('the joint is not in the scene.');
    return matrices ? compose(map, affineOf4x4([...matrices.subarray(16 * i, 16 * i + 16)], inverses)) : map;
  });
}
