import { cubeDAE } from '../robot/models.ts';
import { CORNERS, cubeGLTF } from './models.ts';

const moved = (x) => `1 0 0 ${x} 0 1 0 0 0 0 1 0 0 0 0 1`;

/** A cube whose last four vertices follow a second joint. `source` is the cube, or a morph of it. */
export function skinnedDAE(source = '#cube') {
  const joints = '<node id="root" sid="a"><node sid="b"><translate>30 0 0</translate></node></node>';
  const body =
    '<node name="body"><instance_controller url="#skin"><skeleton>#root</skeleton></instance_controller></node>';
  const controllers = `<library_controllers>
<controller id="morph"><morph source="#cube"/></controller>
<controller id="skin"><skin source="${source}"><bind_shape_matrix>${moved(0)}</bind_shape_matrix>
<source id="names"><Name_array>a b</Name_array></source>
<source id="poses"><float_array>${moved(0)} ${moved(-10)}</float_array></source>
<source id="weights"><float_array>1 0.5</float_array></source>
<joints><input semantic="JOINT" source="#names"/><input semantic="INV_BIND_MATRIX" source="#poses"/></joints>
<vertex_weights><input semantic="JOINT" source="#names" offset="0"/><input semantic="WEIGHT" source="#weights" offset="1"/>
<vcount>1 1 1 2 1 1 1 1</vcount><v>0 0 0 0 -1 0 0 1 1 1 1 0 1 0 1 0 1 0</v></vertex_weights>
</skin></controller></library_controllers>`;
  return cubeDAE(`<node name="rig">${body}</node>${joints}`).replace('</COLLADA>', `${controllers}</COLLADA>`);
}

/** The top of the cube is half on a joint that has risen by 4 since it was bound. */
export function skinnedGLTF() {
  const nodes = [{ mesh: 0, skin: 0, children: [1, 2] }, {}, { translation: [0, 0, 4] }];
  const attributes = { POSITION: 0, JOINTS_0: 2, WEIGHTS_0: 3 };
  return cubeGLTF({ nodes, skins: [{ joints: [1, 2] }], meshes: [{ primitives: [{ attributes, indices: 1 }] }] }, [
    ['VEC4', Uint8Array.from(CORNERS.flatMap(() => [0, 1, 0, 0]))],
    ['VEC4', Float32Array.from(CORNERS.flatMap(([, , z]) => [1 - z / 2, z / 2, 0, 0]))],
  ]);
}
