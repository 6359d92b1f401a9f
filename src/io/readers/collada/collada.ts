// COLLADA, brought into metres. Its <up_axis> turns nothing, as in ROS: coordinates stay as the file has them.
import { describe } from '../../../core/errors.ts';
import { memoize } from '../../../core/memoize.ts';
import { type Assembly, emptyAssembly, partsOf } from '../../model/assembly.ts';
import { checkLimit, unsupported } from '../../model/faults.ts';
import type { Geometry, Model } from '../../model/model.ts';
import { type Affine, compose, IDENTITY, scaling, woundFor } from '../../model/placement.ts';
import { type Source, splitName } from '../../sources/source.ts';
import { unescapeURI } from '../text.ts';
import { parseXML, type XMLElement } from '../xml.ts';
import { readGeometry } from './geometry.ts';
import { follow, indexById } from './lists.ts';
import { readSkin } from './skin.ts';
import { localMap, statedUnit, unitAt, worldMap } from './transforms.ts';

export function readCOLLADA(source: Source): Model {
  const root = parseXML(source.bytes);
  if (root.tag !== 'COLLADA') unsupported(`the root element is ${describe(root.tag)}, not "COLLADA".`);
  for (const image of root.within('init_from'))
    source.mention?.(unescapeURI((image.child('ref') ?? image).text.trim()));
  const [scenes, nodes, geometries, controllers] = ['visual_scene', 'node', 'geometry', 'controller'].map((tag) =>
    indexById(root.within(tag)),
  );
  const warnings = new Set<string>();
  const top = emptyAssembly('', root.place);
  /** Grows as nodes are found. */
  const assemblies = new Map<XMLElement, Assembly>();
  const jointMap = memoize(worldMap);
  let skinWork = 0;

  const meshOf = memoize((element: XMLElement): Geometry | null => {
    const mesh = element.child('mesh');
    const { tag } = element.children.find((child) => child.tag !== 'asset') ?? element;
    if (!mesh) warnings.add(`${element.place}: <${tag}> is left out: only <mesh> is read.`);
    return mesh ? readGeometry(mesh) : null;
  });

  const addBody = (
    holder: Assembly,
    name: string,
    element: XMLElement,
    geometry: Geometry | null,
    map: Affine,
  ): void => {
    const own = name || element.attributes.name || splitName(source).stem || 'part';
    const assembly = emptyAssembly(own === holder.name ? '' : own, element.place);
    if (geometry) holder.members.push({ assembly: { ...assembly, bodies: [{ name: '', geometry }] }, map });
  };

  /** A geometry without a unit of its own takes that of the place where it is used. */
  const addRigid = (holder: Assembly, element: XMLElement, user: XMLElement, binding = IDENTITY): void => {
    const metres = statedUnit(element) ?? statedUnit(element.parent ?? element) ?? unitAt(user);
    addBody(holder, holder.name, element, meshOf(element), compose(scaling(metres), binding));
  };

  /** A skin follows its joints, and not the node that holds it. */
  const addControlled = (holder: Assembly, instance: XMLElement): void => {
    const controller = follow(instance, 'url', controllers);
    const deformer = controller.child('morph') ?? controller.needChild('skin');
    const inner = controllers.get(deformer.needAttribute('source').replace(/^#/, '')) ?? controller;
    const element = follow(inner.child('morph') ?? deformer, 'source', geometries);
    const skeletons = instance.all('skeleton').flatMap(({ text }) => nodes.get(text.trim().slice(1)) ?? []);
    const joints = [...new Set(skeletons.length > 0 ? skeletons : [root])].flatMap((bone) => bone.within('node'));
    skinWork += joints.length + (meshOf(element)?.indices.length ?? 0);
    checkLimit('vertices', skinWork, instance.place);
    const bySid = new Map(joints.map((joint) => [joint.attributes.sid, joint]));
    const rest = worldMap(instance) ?? IDENTITY;
    const skin = readSkin(deformer, rest, (name) => jointMap(bySid.get(name) ?? nodes.get(name)));
    if (!skin || inner.child('morph')) warnings.add(`${inner.place}: a skin or a morph is read in its rest pose.`);
    const skinned = skin && meshOf(element) && readGeometry(element.needChild('mesh'), skin);
    if (skinned) addBody(top, holder.name, element, woundFor(skinned, rest), IDENTITY);
    else addRigid(holder, element, instance, localMap(deformer, 1));
  };

  const chosen = root.child('scene')?.child('instance_visual_scene');
  const scene = chosen ? follow(chosen, 'url', scenes) : root.within('visual_scene')[0];
  if (scene) assemblies.set(scene, top);
  else for (const geometry of geometries.values()) addRigid(top, geometry, root);
  const mapOf = memoize((node: XMLElement) => localMap(node, unitAt(node)));
  for (const [node, assembly] of assemblies) {
    for (const child of node.children) {
      if (child.tag === 'instance_geometry') addRigid(assembly, follow(child, 'url', geometries), node);
      else if (child.tag === 'instance_controller') addControlled(assembly, child);
      else if (child.tag === 'node' || child.tag === 'instance_node') {
        const inner = child.tag === 'node' ? child : follow(child, 'url', nodes);
        const member =
          assemblies.get(inner) ?? emptyAssembly(inner.attributes.name ?? inner.attributes.id ?? '', inner.place);
        assemblies.set(inner, member);
        assembly.members.push({ assembly: member, map: mapOf(inner) });
      }
    }
  }
  return { parts: partsOf(top), unit: 'm', warnings: [...warnings] };
}
