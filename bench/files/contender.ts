// From the bytes of a binary STL to a shape that has answered its first rays.
import { DoubleSide, Mesh, Ray, TorusKnotGeometry, Vector3 } from 'three';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { raycast } from '../../dist/index.js';
import { loadScene } from '../../dist/io/index.js';
import { serve } from '../harness/race.ts';

/** From outside the knot toward its centre. A miss is -1. */
const ORIGINS = Array.from({ length: 16 }, (_, i) => new Vector3(5 * Math.cos(i), 5 * Math.sin(i), Math.sin(3 * i)));

async function withOsculate(bytes: ArrayBuffer): Promise<number[]> {
  const [collider] = (await loadScene(bytes)).colliders;
  return ORIGINS.map((origin) => {
    const direction = origin.clone().negate().toArray();
    return raycast(collider, { origin: origin.toArray(), direction })?.distance ?? -1;
  });
}

/** The peer's defaults are its quickest to build. The other setting is the one that the query benchmarks race. */
function withThree(bytes: ArrayBuffer): number[] {
  const tree = new MeshBVH(
    new STLLoader().parse(bytes),
    process.argv[2] === 'SAH' ? { strategy: SAH, targetLeafSize: 4 } : {},
  );
  return ORIGINS.map((origin) => {
    const ray = new Ray(origin, origin.clone().negate().normalize());
    return tree.raycastFirst(ray, DoubleSide)?.distance ?? -1;
  });
}

serve((row) => {
  const around = Math.round(Math.sqrt(Number(row) / 20));
  const knot = new Mesh(new TorusKnotGeometry(1, 0.3, 10 * around, around));
  const bytes = new STLExporter().parse(knot, { binary: true }).buffer as ArrayBuffer;
  const load = process.argv[2] === 'osculate' ? withOsculate : withThree;
  let distances: number[];
  return {
    run: async () => {
      distances = await load(bytes);
    },
    answer: () => distances,
  };
});
