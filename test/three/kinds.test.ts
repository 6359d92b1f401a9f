// Batches, poses, rooms and hand-set matrices, in the oldest supported release of three.js and the newest.
import { bounds, createWorld, raycast } from 'osculate';
import { collidersFromObject, linkScene } from 'osculate/three';
import * as NEWEST from 'three';
import { Wireframe } from 'three/addons/lines/Wireframe.js';
import { WireframeGeometry2 } from 'three/addons/lines/WireframeGeometry2.js';
import * as OLDEST from 'three-oldest';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.ts';

const close = (list) => list.map((x) => expect.closeTo(x, 5));
const boxOf = (THREE, object) => {
  const { min, max } = new THREE.Box3().setFromObject(object, true);
  return { min: close(min.toArray()), max: close(max.toArray()) };
};

describe.each([OLDEST, NEWEST].map((THREE) => [THREE.REVISION, THREE]))('release %s', (_, THREE) => {
  test('a batch has a body for each instance that is left', () => {
    const batch = new THREE.BatchedMesh(4, 999, 999);
    batch.position.y = 10;
    const ids = [1, 2, 3].map((size) => {
      const geometry = batch.addGeometry(new THREE.BoxGeometry(size, size, size));
      const id = batch.addInstance?.(geometry) ?? geometry;
      batch.setMatrixAt(id, new THREE.Matrix4().makeTranslation(10 * size, 0, 0));
      return id;
    });
    const world = createWorld();
    const link = linkScene(world, batch);
    expect(ids.map((id) => bounds(link.bodyOf(batch, id)).max)).toEqual([
      close([10.5, 10.5, 0.5]),
      close([21, 11, 1]),
      close([31.5, 11.5, 1.5]),
    ]);
    (batch.deleteInstance ?? batch.deleteGeometry).call(batch, ids[1]);
    link.update();
    expect(world.bodies.map(({ id, data, shape }) => [id, data.instance, shape.solid])).toEqual([
      [0, 0, true],
      [2, 2, true],
    ]);
  });

  test('matrices that are set by hand count, on a mesh and above it', () => {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry());
    const parent = new THREE.Group().add(mesh);
    mesh.matrixAutoUpdate = parent.matrixAutoUpdate = false;
    const link = linkScene(createWorld(), mesh);
    mesh.matrix.makeTranslation(5, 0, 0);
    parent.matrix.makeTranslation(0, 2, 0);
    link.update();
    expect(link.bodyOf(mesh).position).toEqual([5, 2, 0]);
    mesh.matrixWorldAutoUpdate = false;
    mesh.matrixWorld.makeTranslation(0, 0, 7);
    link.update();
    expect(link.bodyOf(mesh).position).toEqual([0, 0, 7]);
  });

  test('a skinned and morphed mesh is posed on request, and keeps its body', () => {
    const geometry = new THREE.BoxGeometry(1, 4, 1);
    const { position } = geometry.attributes;
    const fours = (first) => Array.from({ length: position.count }, (_, i) => [first(i), 0, 0, 0]).flat();
    geometry.setAttribute(
      'skinIndex',
      new THREE.Uint16BufferAttribute(
        fours((i) => +(position.getY(i) > 0)),
        4,
      ),
    );
    geometry.setAttribute(
      'skinWeight',
      new THREE.Float32BufferAttribute(
        fours(() => 1),
        4,
      ),
    );
    geometry.morphAttributes.position = [geometry.clone().scale(3, 1, 3).attributes.position];
    const [mesh, hip, knee] = [new THREE.SkinnedMesh(geometry), new THREE.Bone(), new THREE.Bone()];
    const scene = new THREE.Scene().add(mesh, hip.add(knee));
    mesh.bind(new THREE.Skeleton([hip, knee]));
    const link = linkScene(createWorld(), scene, { posed: true });
    const body = link.bodyOf(mesh);
    for (const change of [
      () => knee.rotateZ(1),
      () => mesh.morphTargetInfluences.fill(0.5),
      () => scene.translateX(3),
    ]) {
      change();
      link.update();
      scene.updateMatrixWorld(true);
      expect(bounds(body)).toEqual(boxOf(THREE, mesh));
    }
    expect(collidersFromObject(scene)[0].shape.halfExtents).toEqual([0.5, 2, 0.5]);
  });

  test('a room that is drawn from inside is hollow, unless it is said to be solid', () => {
    const geometry = new THREE.BoxGeometry(20, 6, 20);
    const scene = new THREE.Scene().add(
      ...[THREE.BackSide, THREE.FrontSide].map(
        (side) => new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ side })),
      ),
    );
    const reach = (options) =>
      collidersFromObject(scene, options).map(
        (room) => raycast(room, { origin: [0, 0, 0], direction: [1, 0, 0] }).distance,
      );
    expect([reach(), reach({ solid: true })]).toEqual([
      [10, 0],
      [0, 0],
    ]);
  });
});

test('a Wireframe is no collider', () => {
  expect(collidersFromObject(new Wireframe(new WireframeGeometry2(new NEWEST.BoxGeometry())))).toEqual([]);
});

test('instances keep their bodies, and their places, through turns, scales, mirrors and shear', () => {
  const random = seeded(1);
  const geometry = new NEWEST.TorusGeometry(1, 0.3, 4, 5).translate(1, 0, 0);
  const herd = new NEWEST.InstancedMesh(geometry, undefined, 6);
  const scales = Array.from({ length: 6 }, () => new NEWEST.Vector3(1, 1, 1));
  const link = linkScene(createWorld(), herd, { traits: () => ({ sensor: true }) });
  for (let frame = 0; frame < 40; frame++) {
    herd.rotation.x = frame;
    herd.scale.y = frame < 30 ? 1 : 2;
    random.pick(scales).fromArray(random.point(3));
    const matrices = scales.map((scale, i) => {
      const matrix = new NEWEST.Matrix4().compose(
        new NEWEST.Vector3(...random.point(9)),
        new NEWEST.Quaternion(...random.rotation()),
        scale,
      );
      herd.setMatrixAt(i, matrix);
      return matrix;
    });
    link.update();
    matrices.forEach((matrix, i) => {
      const twin = new NEWEST.Mesh(geometry.clone().applyMatrix4(matrix.premultiply(herd.matrixWorld)));
      const body = link.bodyOf(herd, i);
      const { min, max } = new NEWEST.Box3().setFromObject(twin, true);
      const near = (vector) => vector.toArray().map((x) => expect.closeTo(x, 4));
      expect([body.id, body.sensor, bounds(body)]).toEqual([i, true, { min: near(min), max: near(max) }]);
    });
  }
});
