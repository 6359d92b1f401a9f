import { resolve } from 'node:path';
import { loadRobot } from 'osculate/robot';

export const ARM = resolve('samples/arm');

export const loadArm = (options = {}) =>
  loadRobot(`${ARM}/urdf/arm.urdf`, { srdf: `${ARM}/urdf/arm.srdf`, onWarning: () => {}, ...options });

export const urdf = (...elements) => `<robot name="test">\n${elements.flat().join('\n')}\n</robot>`;
export const collision = (geometry, origin = '') =>
  `<collision><origin ${origin}/><geometry>${geometry}</geometry></collision>`;
export const link = (name, ...collisions) => `<link name="${name}">${collisions.join('')}</link>`;
export const ball = (name, radius = 0.1, origin = '') => link(name, collision(`<sphere radius="${radius}"/>`, origin));
export const joint = (name, type, parent, child, more = '') =>
  `<joint name="${name}" type="${type}"><parent link="${parent}"/><child link="${child}"/>${more}</joint>`;

/** Write `#{...}` for xacro's `${...}`, which JavaScript would take for its own. */
export const xacro = (...elements) =>
  urdf(...elements)
    .replace('>', ' xmlns:xacro="http://ros.org/wiki/xacro">')
    .replaceAll('#{', '${');

export const meshOBJ = ({ vertices, indices }) => {
  const triples = (list) => Array.from({ length: list.length / 3 }, (_, i) => list.slice(3 * i, 3 * i + 3));
  const faces = triples([...indices].flat()).map((face) => `f ${face.map((index) => index + 1).join(' ')}\n`);
  return (
    triples([...vertices].flat())
      .map((point) => `v ${point.join(' ')}\n`)
      .join('') + faces.join('')
  );
};

const EVERY_TYPE = ['revolute', 'revolute', 'continuous', 'prismatic', 'fixed', 'planar', 'floating'];

/** A branching tree with every kind of joint and shape, and a source of its configurations. */
export function randomRobot(random, types = EVERY_TYPE) {
  const size = () => random.between(0.03, 0.12);
  const origin = (reach) => `xyz="${random.point(reach).join(' ')}" rpy="${random.point(3).join(' ')}"`;
  const geometry = () =>
    random.pick([
      `<box size="${size()} ${size()} ${3 * size()}"/>`,
      `<sphere radius="${size()}"/>`,
      `<cylinder radius="${size()}" length="${2 * size()}"/>`,
      '<mesh filename="ring.obj"/>',
    ]);
  const joints = Array.from({ length: 6 }, (_, i) => ({
    type: i === 0 ? 'revolute' : random.pick(types),
    parent: random.next() < 0.7 ? i : random.integer(i + 1),
  }));
  const mimics = (i) => i === 4 && /revolute|prismatic/.test(joints[i].type);
  const text = urdf(
    Array.from({ length: 7 }, (_, i) =>
      link(`l${i}`, ...Array.from({ length: 1 + random.integer(2) }, () => collision(geometry(), origin(0.15)))),
    ),
    joints.map(({ type, parent }, i) => {
      const mimic = mimics(i) ? '<mimic joint="j0" multiplier="-0.6" offset="0.1"/>' : '';
      const more = `<origin ${origin(0.45)}/><axis xyz="${random.direction().join(' ')}"/>${mimic}`;
      return joint(`j${i}`, type, `l${parent}`, `l${i + 1}`, more);
    }),
  );
  const draw = (type) => {
    if (type === 'planar') return [...random.point(0.3, 2), random.between(-3, 3)];
    if (type === 'floating') return [...random.point(0.3), ...random.rotation()];
    return random.between(-1, 1) * (type === 'prismatic' ? 0.3 : 3);
  };
  return { text, pose: () => Object.fromEntries(joints.map(({ type }, i) => [`j${i}`, draw(type)])) };
}

/** A 10 cm cube about its node's origin, in centimetres, whose faces use every kind of primitive. */
export const cubeDAE = (
  nodes = '<node name="cube"><instance_geometry url="#cube"/></node>',
  library = '',
) => `<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit name="centimeter" meter="0.01"/><up_axis>Y_UP</up_axis></asset>
<library_geometries><geometry id="cube"><mesh>
<source id="points"><float_array count="24">-5 -5 -5 5 -5 -5 -5 5 -5 5 5 -5 -5 -5 5 5 -5 5 -5 5 5 5 5 5</float_array>
<technique_common><accessor count="8" stride="3"/></technique_common></source>
<vertices id="corners"><input semantic="POSITION" source="#points"/></vertices>
<triangles count="2"><input semantic="NORMAL" offset="0"/><input semantic="VERTEX" offset="1"/><p>9 0 9 2 9 3 9 0 9 3 9 1</p></triangles>
<polylist count="2"><input semantic="VERTEX" offset="0"/><vcount>4 4</vcount><p>4 5 7 6 0 1 5 4</p></polylist>
<polygons count="1"><input semantic="VERTEX" offset="0"/><p>2 6 7 3</p></polygons>
<trifans count="1"><input semantic="VERTEX" offset="0"/><p>0 4 6 2</p></trifans>
<tristrips count="1"><input semantic="VERTEX" offset="0"/><p>1 3 5 7</p></tristrips>
</mesh></geometry></library_geometries>
<library_nodes>${library}</library_nodes>
<library_visual_scenes><visual_scene id="main">${nodes}</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#main"/></scene>
</COLLADA>`;
