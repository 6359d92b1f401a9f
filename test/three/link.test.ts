import { bounds, sphere, World } from 'osculate';
import { linkScene } from 'osculate/three';
import * as THREE from 'three';
import { expect, test } from 'vitest';

function setUp(options?) {
  const [a, b] = ['a', 'b'].map((name) => Object.assign(new THREE.Mesh(new THREE.BoxGeometry()), { name }));
  const arm = new THREE.Group().add(b);
  b.position.x = 3;
  const [scene, world] = [new THREE.Scene().add(a, arm), new World()];
  return { a, b, arm, scene, world, link: linkScene(world, scene, options) };
}

test('bodies follow their objects, and stay the same bodies while only poses change', () => {
  const { a, b, arm, world, link } = setUp();
  const body = link.bodyOf(b);
  expect(world.pairs()).toEqual([]);
  arm.position.x = -2.5;
  arm.rotation.x = 1;
  link.update();
  expect(world.pairs().map((pair) => pair.map(({ data }) => data.object))).toEqual([[a, b]]);
  expect(link.bodyOf(b)).toBe(body);
});

test('added, removed, scaled and edited meshes are seen', () => {
  const { a, b, arm, scene, world, link } = setUp({ traits: ({ name }) => ({ fixed: name === 'a' }) });
  a.scale.x = 4;
  b.geometry.translate(0, 10, 0);
  link.update();
  expect(bounds(link.bodyOf(a)).max[0]).toBe(2);
  expect(bounds(link.bodyOf(b)).max[1]).toBeCloseTo(10.5);
  expect(world.bodies.map(({ fixed }) => fixed)).toEqual([true, false]);

  const herd = new THREE.InstancedMesh(a.geometry, undefined, 3);
  scene.remove(arm).add(herd);
  link.update();
  expect([world.size, link.bodyOf(b), link.bodyOf(herd, 2).data.instance]).toEqual([4, undefined, 2]);
  herd.count = 1;
  link.update();
  expect(world.size).toBe(2);
});

test('instances of many sizes keep their bodies as they turn', () => {
  const herd = new THREE.InstancedMesh(new THREE.ConeGeometry(), undefined, 200);
  const turn = (angle) => {
    for (let i = 0; i < herd.count; i++) {
      const matrix = new THREE.Matrix4().makeRotationFromEuler(new THREE.Euler(angle, i, 2 * angle));
      herd.setMatrixAt(i, matrix.scale(new THREE.Vector3(1, 1 + i / 50, 2)));
    }
  };
  const world = new World();
  turn(0);
  const link = linkScene(world, herd);
  const ids = world.bodies.map(({ id }) => id);
  for (const angle of [0.3, 1, 2]) {
    turn(angle);
    link.update();
  }
  expect(world.bodies.map(({ id }) => id)).toEqual(ids);
});

test('a refused update changes nothing, and dispose leaves other bodies alone', () => {
  const { a, b, world, link } = setUp();
  const own = world.add({ shape: sphere({ radius: 1 }) });
  a.position.y = 5;
  b.position.y = Number.POSITIVE_INFINITY;
  expect(() => link.update()).toThrow(/"b"/);
  expect(link.bodyOf(a).position).toEqual([0, 0, 0]);
  link.dispose();
  expect(world.bodies).toEqual([own]);
  expect(() => link.update()).toThrow(/disposed/);
  expect(() => setUp({ traits: () => ({ layer: 'top' }) })).toThrow(/"a".*layer/);
});
