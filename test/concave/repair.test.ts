import { box, closestPoint, compound, deserialize, mesh, raycast, scaled, serialize, toMesh } from 'osculate';
import { describe, expect, it } from 'vitest';
import { repairOf } from '../../build/shapes/mesh/mesh.js';
import { boxMesh, insideOut, joinMeshes, torusMesh, trianglesOf } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';
import { checkDamagedMesh } from './damage.ts';

const cube = trianglesOf(boxMesh([1, 1, 1]));
const solidOf = (triangles) => mesh({ vertices: triangles.flat(), solid: true });
const reversed = (triangles) => triangles.map((triangle) => triangle.toReversed());
const depthAt = (shape, point) => -closestPoint({ shape }, point).distance;

it('keeps the inside of a mesh that is flipped, repeated, split and cracked', () => {
  for (let seed = 0; seed < 100; seed++) expect(checkDamagedMesh(seed), `seed ${seed}`).toBeNull();
});

describe('a repair', () => {
  it('says what it mended', () => {
    const sound = { closed: true, volume: expect.closeTo(8, 9), flipped: 0, repeated: 0, stitched: 0 };
    const [[a, b, c], ...rest] = cube;
    const middle = a.map((x, i) => (x + b[i]) / 2);
    expect(repairOf(solidOf(cube))).toEqual(sound);
    expect(repairOf(solidOf([[a, c, b], ...rest]))).toEqual({ ...sound, flipped: 1 });
    expect(repairOf(solidOf([...reversed(cube), ...cube]))).toEqual({ ...sound, repeated: 12 });
    expect(repairOf(solidOf([[a, middle, c], [middle, b, c], ...rest]))).toEqual({ ...sound, stitched: 3 });
    expect(repairOf(solidOf(rest)).closed).toBe(false);
    expect(repairOf(solidOf([cube[0], cube[0].toReversed()])).closed).toBe(false);
  });

  it("names the caller's triangles, and keeps the caller's arrays", () => {
    const triangles = [cube[0], cube[0], ...reversed(cube.slice(1))];
    const shape = solidOf(triangles);
    expect([...shape.vertices]).toEqual(triangles.flat(2));
    const ray = { origin: [5, 0.5, 0.3], direction: [-1, 0, 0] };
    expect(raycast({ shape }, ray).triangle).toBe(raycast({ shape: solidOf(cube) }, ray).triangle + 1);
  });

  it('is made again when a stored mesh is opened, which holds only the triangles as given', () => {
    const shape = solidOf([...cube, ...reversed(cube)]);
    const { built, indices } = shape.toRecord();
    expect([indices.length / 3, built.order.length, built.topology.volume]).toEqual([24, 24, 0]);
    expect(depthAt(deserialize(serialize(shape)), [0, 0, 0])).toBe(1);
  });

  it('holds after scaling', () => {
    const shape = solidOf([...cube, ...reversed(cube)]);
    expect(depthAt(scaled({ shape, scale: [2, -3, 4] }), [0, 0, 0])).toBe(2);
  });

  it('fills a two-sided cube whose back faces have the other diagonals', () => {
    const mirrored = cube.map((triangle) => triangle.map(([x, y, z]) => [-x, y, z]));
    expect(depthAt(solidOf([...cube, ...mirrored]), [0.1, 0.2, 0.3])).toBeCloseTo(0.7, 12);
  });

  it('leaves a cracked ring with no open edge, so that it is queried as a closed one is', () => {
    const random = seeded(1);
    const soup = trianglesOf(torusMesh(1, 0.3, 40, 40)).flat();
    const shape = mesh({ vertices: soup.map((point) => point.map((x) => x + 1e-5 * random.next())), solid: true });
    const found = closestPoint({ shape }, [1, 0, 0]);
    expect(repairOf(shape).closed).toBe(true);
    expect(found.distance).toBeCloseTo(-0.3, 2);
    expect(found.error).toBeLessThan(1e-4);
  });
});

describe('a buried face is no boundary', () => {
  it('where shells abut', () => {
    const shape = box({ halfExtents: [1, 1, 1] });
    const bar = toMesh(compound({ children: [-1, 1].map((x) => ({ shape, position: [x, 0, 0] })) }));
    expect(depthAt(bar, [0, 0, 0])).toBe(1);
    expect(depthAt(bar, [0, 0.3, 0.1])).toBeCloseTo(0.7, 12);
    expect(depthAt(scaled({ shape: bar, scale: [1, 2, 3] }), [0.1, 0, 0])).toBeCloseTo(1.9, 12);
  });

  it('where they cross, or one holds another, but the wall of a cavity is', () => {
    const cross = mesh(joinMeshes(boxMesh([3, 1, 5]), boxMesh([1, 3, 5])));
    expect(depthAt(cross, [0, 0, 0])).toBeCloseTo(Math.SQRT2, 12);
    const [outer, inner] = [boxMesh([2, 2, 2]), boxMesh([1, 1, 1])];
    expect(depthAt(mesh(joinMeshes(outer, inner)), [1.1, 0, 0])).toBeCloseTo(0.9, 12);
    expect(depthAt(mesh(joinMeshes(outer, insideOut(inner))), [1.1, 0, 0])).toBeCloseTo(0.1, 12);
  });
});
