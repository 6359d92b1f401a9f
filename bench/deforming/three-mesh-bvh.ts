// With the leaf size that is the first argument. Each frame's array is swapped in, not copied.
import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { serve } from '../harness/race.ts';
import { answering } from '../meshes/job.ts';
import { frames, indices, origins } from './cloth.ts';

serve((row) => {
  if (!row.startsWith('refit')) return null;
  const position = new BufferAttribute(frames[0], 3);
  const geometry = new BufferGeometry().setAttribute('position', position);
  geometry.setIndex(new BufferAttribute(indices.slice(), 1));
  const tree = new MeshBVH(geometry, { strategy: SAH, targetLeafSize: Number(process.argv[2]) });
  const rays = origins.map((origin) => new Ray(new Vector3(...origin), new Vector3(0, -1, 0)));
  return answering(() =>
    frames.flatMap((frame) => {
      position.array = frame;
      tree.refit();
      return row === 'refit' ? [] : rays.map((ray) => tree.raycastFirst(ray, DoubleSide)?.distance ?? -1);
    }),
  );
});
