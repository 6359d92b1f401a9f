// With the surface area heuristic and the leaf size that is the first argument.
import { Box3, BufferAttribute, BufferGeometry, DoubleSide, Matrix4, Quaternion, Ray, Vector3 } from 'three';
import { type HitPointInfo, MeshBVH, SAH } from 'three-mesh-bvh';
import { type Job, serve } from '../harness/race.ts';
import { CLEARANCE, nearPairs, once, readParts } from './assembly.ts';
import { answering } from './job.ts';
import { COUNTS, type Geometry, hillyBall, type Pose, posesFor, rays } from './scene.ts';

function build({ vertices, indices }: Geometry): MeshBVH {
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(new Float32Array(vertices), 3));
  geometry.setIndex(new BufferAttribute(indices.slice(), 1));
  const tree = new MeshBVH(geometry, { strategy: SAH, targetLeafSize: Number(process.argv[2]) });
  geometry.boundsTree = tree;
  return tree;
}

function matrixOf({ position, rotation }: Pose): Matrix4 {
  return new Matrix4().compose(new Vector3(...position), new Quaternion(...rotation), new Vector3(1, 1, 1));
}

function meets(a: MeshBVH, b: MeshBVH, matrix: Matrix4): boolean {
  return a.bvhcast(b, matrix, { intersectsTriangles: (p, q) => p.intersectsTriangle(q) });
}

function gap(a: MeshBVH, b: MeshBVH, matrix: Matrix4, most: number): number {
  const found = a.closestPointToGeometry(b.geometry, matrix, {} as HitPointInfo, {} as HitPointInfo, 0, most);
  return found?.distance ?? Number.POSITIVE_INFINITY;
}

async function clash(): Promise<Job> {
  const parts = await readParts();
  return answering(() => {
    const treeOf = once(build);
    const placed = parts.map((part) => ({ tree: treeOf(part.geometry), matrix: matrixOf(part) }));
    const boxes = placed.map(({ tree, matrix }) => {
      const [box, point, { position }] = [new Box3(), new Vector3(), tree.geometry.attributes];
      for (let i = 0; i < position.count; i++)
        box.expandByPoint(point.fromBufferAttribute(position, i).applyMatrix4(matrix));
      return { min: box.min.toArray(), max: box.max.toArray() };
    });
    return nearPairs(boxes).map(([i, j]) => {
      const [a, b, matrix] = [
        placed[i].tree,
        placed[j].tree,
        placed[i].matrix.clone().invert().multiply(placed[j].matrix),
      ];
      return meets(a, b, matrix) ? 0 : gap(a, b, matrix, CLEARANCE);
    });
  });
}

serve((row) => {
  if (row === 'clash') return clash();
  const geometry = hillyBall(100, 50);
  const tree = build(geometry);
  const list = rays(COUNTS.rays, row !== 'rays').map(
    ({ origin, direction }) => new Ray(new Vector3(...origin), new Vector3(...direction)),
  );
  if (row === 'build') return { run: () => build(geometry) };
  if (row === 'build and first ray') return { run: () => build(geometry).raycastFirst(list[0], DoubleSide) };
  if (row.endsWith('rays'))
    return answering(() => list.map((ray) => tree.raycastFirst(ray, DoubleSide)?.distance ?? -1));
  const matrices = posesFor(row, geometry).map(matrixOf);
  const other = build(geometry);
  if (row === 'boolean') return answering(() => matrices.map((matrix) => Number(meets(tree, other, matrix))));
  return answering(() => matrices.map((matrix) => gap(tree, other, matrix, Number.POSITIVE_INFINITY)));
});
