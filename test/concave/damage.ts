// Damages a good mesh as exporters do, and checks that its inside stays where it was.
import { closestPoint, mesh } from 'osculate';
import { blobMesh, boxMesh, insideOut, joinMeshes, torusMesh, trianglesOf, tubeMesh } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';
import { add, scale, toWorld } from '../support/vectors.ts';
import { signedDistance } from './oracles.ts';

const CRACK = 2e-5;
const bar = boxMesh([1, 0.5, 0.5]);

/** Each is the mesh to damage, and then its boundary alone if some of it is buried. */
const MESHES = {
  box: [boxMesh([1, 0.7, 0.4])],
  blob: [blobMesh(9, 7, 0.25)],
  ring: [torusMesh(0.7, 0.3, 9, 6)],
  tube: [tubeMesh(0.5, 0.9, 0.8, 8)],
  hollow: [joinMeshes(boxMesh([1, 1, 1]), insideOut(boxMesh([0.6, 0.5, 0.7])))],
  islands: [joinMeshes(boxMesh([0.3, 0.8, 0.8], [-0.6, 0, 0]), boxMesh([0.4, 0.9, 0.9], [0.5, 0, 0]))],
  abutting: [joinMeshes(boxMesh([0.5, 0.5, 0.5], [-0.5, 0, 0]), boxMesh([0.5, 0.5, 0.5], [0.5, 0, 0])), bar],
  overlapping: [joinMeshes(boxMesh([0.7, 0.5, 0.5], [-0.3, 0, 0]), boxMesh([0.6, 0.5, 0.5], [0.4, 0, 0])), bar],
};

const DAMAGE = {
  // A cavity with most of its faces flipped would be a buried part, so these are spread evenly.
  flip: (triangle, _, index) => [index % 5 === 0 ? triangle.toReversed() : triangle],
  invert: (triangle) => [triangle.toReversed()],
  repeat: (triangle, random) => (random.next() < 0.2 ? [triangle, triangle] : [triangle]),
  back: (triangle, random) => (random.next() < 0.3 ? [triangle.toReversed(), triangle] : [triangle]),
  twoSided: (triangle) => [triangle, triangle.toReversed()],
};

function split([a, b, c], random) {
  const share = random.between(0.2, 0.8);
  const middle = add(scale(a, share), scale(b, 1 - share));
  return [
    [a, middle, c],
    [middle, b, c],
  ];
}

/** Returns what went wrong, or null. */
export function checkDamagedMesh(seed) {
  const random = seeded(seed);
  const name = random.pick(Object.keys(MESHES));
  const pose = { position: random.point(3), rotation: random.rotation() };
  const [good, boundary = good] = MESHES[name].map((data) => trianglesOf(data, pose));
  const [isSplit, isCracked] = [random.next() < 0.4, random.next() < 0.4];
  const kinds = Object.keys(DAMAGE).filter(() => random.next() < 0.3);
  let triangles = good.flatMap((triangle) => (isSplit && random.next() < 0.3 ? split(triangle, random) : [triangle]));
  for (const kind of kinds) triangles = triangles.flatMap((triangle, i) => DAMAGE[kind](triangle, random, i));
  const vertices = triangles.flat().map((vertex) => add(vertex, random.point(isCracked ? CRACK : 0)));
  const shape = mesh({ vertices, solid: true });
  for (let i = 0; i < 30; i++) {
    const point = toWorld(pose, random.point(1.1));
    const [{ distance }, right] = [closestPoint({ shape }, point), signedDistance(point, boundary)];
    if (Math.abs(distance - right) > (isCracked ? 10 * CRACK : 1e-9))
      return JSON.stringify({ name, kinds, isSplit, isCracked, distance, right });
  }
  return null;
}
