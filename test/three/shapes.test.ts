import { bounds, box, closestPoint, distance, OsculateError, raycast, sphere, World } from 'osculate';
import { collidersFromObject, DebugDraw, geometryFromShape, shapeFromGeometry } from 'osculate/three';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';

const close = (numbers, digits = 5) => numbers.map((number) => expect.closeTo(number, digits));

describe('shapeFromGeometry', () => {
  test.each([
    [new THREE.BoxGeometry(1, 2, 3, 2), { type: 'box', halfExtents: [0.5, 1, 1.5] }],
    [new THREE.SphereGeometry(2).clone(), { type: 'sphere', radius: 2 }],
    [new THREE.CapsuleGeometry(0.5, 3), { type: 'capsule', radius: 0.5, halfHeight: 1.5 }],
    [new THREE.CylinderGeometry(2, 2, 6), { type: 'cylinder', radius: 2, halfHeight: 3 }],
    [new THREE.ConeGeometry(2, 6), { type: 'cone', radius: 2, halfHeight: 3 }],
    [new THREE.CylinderGeometry(2, 0, 6), { type: 'scaled' }],
  ])('is exact for primitive %#, whose vertices all lie on the shape', (geometry, json) => {
    const shape = shapeFromGeometry(geometry);
    expect(shape.toJSON()).toMatchObject(json);
    const { array } = geometry.attributes.position;
    for (let i = 0; i < array.length; i += 3) {
      expect(closestPoint({ shape }, array.subarray(i, i + 3)).distance).toBeCloseTo(0, 4);
    }
  });

  test.each([
    ['a moved box', new THREE.BoxGeometry().translate(0, 1, 0), true],
    ['a stretched sphere', new THREE.SphereGeometry().scale(1, 2, 1), true],
    ['a turned capsule', new THREE.CapsuleGeometry().rotateX(1), true],
    ['a frustum', new THREE.CylinderGeometry(1, 2), true],
    ['a pyramid', new THREE.ConeGeometry(1, 1, 4), true],
    ['a torus', new THREE.TorusGeometry(), true],
    ['a knot', new THREE.TorusKnotGeometry(1, 0.2), true],
    ['a dome', new THREE.SphereGeometry(1, 16, 8, 0, 2 * Math.PI, 0, 1), false],
    ['a tube', new THREE.CylinderGeometry(1, 1, 1, 16, 1, true), false],
  ])('takes the triangles of %s', (_, geometry, solid) => {
    expect(shapeFromGeometry(geometry)).toMatchObject({ type: 'mesh', solid });
  });

  test('reads interleaved, normalised and unindexed positions, and only what is drawn', () => {
    const buffer = new THREE.InterleavedBuffer(new Int16Array([9, 0, 0, 0, 9, 32767, 0, 0, 9, 0, -32767, 0]), 4);
    const position = new THREE.InterleavedBufferAttribute(buffer, 3, 1, true);
    const shape = shapeFromGeometry(new THREE.BufferGeometry().setAttribute('position', position));
    expect([...shape.vertices]).toEqual([0, 0, 0, 1, 0, 0, 0, -1, 0]);

    const face = new THREE.BoxGeometry(2, 2, 2);
    face.setDrawRange(0, 6);
    for (const as of ['auto', 'hull'] as const) {
      expect(bounds({ shape: shapeFromGeometry(face, { as }) }).min).toEqual(close([1, -1, -1]));
    }
  });

  test('refuses bad input by name', () => {
    expect(() => shapeFromGeometry(new THREE.Mesh())).toThrow(/BufferGeometry, such as mesh.geometry/);
    expect(() => shapeFromGeometry(new THREE.BufferGeometry())).toThrow(/no triangles/);
    expect(() => shapeFromGeometry(new THREE.BoxGeometry(), { as: 'box' })).toThrow(/options.as/);
    expect(() => shapeFromGeometry(new THREE.BoxGeometry(Number.NaN))).toThrow(OsculateError);
  });
});

describe('collidersFromObject', () => {
  const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });

  test.each([
    ['uniform', [2, 2, 2], [1.5, 1.5, 1.5]],
    ['uneven', [1, 1, 1], [1, 2, 3]],
    ['mirrored', [-2, 2, 2], [1, 2, 0.5]],
    ['sheared', [1, 3, 0.5], [1, 1, 1]],
    ['flattened', [1, 1, 1], [2, 0, 3]],
  ])('has the bounds and ray hits that three.js finds, under a %s scale', (kind, outer, inner) => {
    for (const geometry of [new THREE.BoxGeometry(1, 2, 3), new THREE.TorusKnotGeometry(1, 0.3, 24, 5)]) {
      const [parent, mesh] = [new THREE.Group(), new THREE.Mesh(geometry, material)];
      parent.add(mesh).scale.fromArray(outer);
      parent.position.set(5, 6, 7);
      parent.rotation.set(0.3, 0.2, 1);
      mesh.scale.fromArray(inner);
      mesh.rotation.set(1, 2, 0.5);
      const [collider] = collidersFromObject(mesh);
      const { min, max } = new THREE.Box3().setFromObject(mesh, true);
      expect(bounds(collider)).toEqual({ min: close(min.toArray()), max: close(max.toArray()) });
      if (kind === 'flattened') continue;

      const origin = new THREE.Vector3(30, 20, 10);
      const target = new THREE.Vector3(0.4, 0.9, 0.1).applyMatrix4(mesh.matrixWorld);
      const direction = target.sub(origin).normalize();
      const [hit] = new THREE.Raycaster(origin, direction).intersectObject(mesh);
      const found = raycast(collider, { origin: origin.toArray(), direction: direction.toArray() });
      expect(found?.distance).toEqual(hit && expect.closeTo(hit.distance, 5));
      expect(collider.shape.solid).not.toBe(false);
    }
  });

  test('gives instances one shape, and leaves out those scaled to nothing', () => {
    const herd = new THREE.InstancedMesh(new THREE.SphereGeometry(1), material, 50);
    herd.scale.setScalar(2);
    for (let i = 0; i < 50; i++) {
      herd.setMatrixAt(
        i,
        new THREE.Matrix4().makeRotationFromEuler(new THREE.Euler(i, 2 * i, 1)).setPosition(3 * i, 0, 0),
      );
    }
    herd.setMatrixAt(1, new THREE.Matrix4().makeScale(0, 0, 0));
    const colliders = collidersFromObject(herd);
    expect(colliders).toHaveLength(49);
    expect(colliders[1]).toMatchObject({ object: herd, instance: 2, shape: { type: 'sphere' } });
    expect(new Set(colliders.map(({ shape }) => shape)).size).toBe(1);
    expect(distance(colliders[0], colliders[1]).distance).toBeCloseTo(8, 5);
  });

  test('skips lines, empty meshes, coarser levels and filtered branches, and names a bad mesh', () => {
    const named = (name) => Object.assign(new THREE.Mesh(new THREE.BoxGeometry()), { name });
    const detail = new THREE.LOD().addLevel(named('coarse'), 9).addLevel(named('fine'), 0);
    const scene = new THREE.Scene().add(
      detail,
      named('sky').add(named('cloud')),
      new THREE.Mesh(),
      new THREE.GridHelper(),
    );
    const found = collidersFromObject(scene, { filter: ({ name }) => name !== 'sky' });
    expect(found.map(({ name }) => name)).toEqual(['fine']);
    scene.getObjectByName('cloud').position.x = Number.NaN;
    expect(() => collidersFromObject(scene)).toThrow(/"cloud": its world matrix/);
    expect(() => collidersFromObject({ scene })).toThrow(/gltf.scene/);
  });
});

describe('drawing', () => {
  const crate = { shape: box({ halfExtents: [1, 2, 3] }), position: [10, 0, 0], rotation: [0, 0, 1, 1] };
  const drawn = ({ geometry }) => geometry.attributes.position.array.subarray(0, 3 * geometry.drawRange.count);

  test('a geometry made from a shape makes the same solid again', () => {
    const shape = shapeFromGeometry(geometryFromShape(crate.shape));
    expect(closestPoint({ shape }, [0, 0, 0]).distance).toBeCloseTo(-1);
  });

  test.each(['bounds', 'witness', 'contacts', 'collider', 'world'])('DebugDraw.%s refuses something else', (method) => {
    expect(() => new DebugDraw()[method]({})).toThrow(expect.objectContaining({ name: 'OsculateError' }));
  });

  test('DebugDraw puts edges in world space, keeps them as it grows, and starts again on reset', () => {
    const debug = new DebugDraw().collider(crate);
    const edges = drawn(debug).slice();
    expect(edges).toHaveLength(12 * 6);
    expect(new THREE.Box3().setFromArray(edges).max.toArray()).toEqual(close([12, 1, 3]));

    const world = new World();
    const ball = world.add({ shape: sphere({ radius: 1 }) });
    debug.world(world);
    expect(drawn(debug).length).toBeGreaterThan(3 * 1024);
    expect(drawn(debug).slice(0, edges.length)).toEqual(edges);

    debug
      .reset()
      .witness(null)
      .witness(distance(ball, crate, { maxDistance: 1 }));
    expect(drawn(debug)).toHaveLength(0);
    expect([...drawn(debug.witness(distance(ball, crate))).slice(-12)]).toEqual(
      close([1, 0, 0, 8, 0, 0, 8, 0, 0, 8.25, 0, 0]),
    );
    expect(drawn(debug.reset().bounds(bounds(crate)))).toHaveLength(12 * 6);
  });
});
