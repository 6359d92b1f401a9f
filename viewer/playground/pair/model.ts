import { compound, convexHull, mesh, type Shape, toMesh } from 'osculate';
import { Box3, Quaternion, Vector3 } from 'three';
import { perShape } from '../drawing/outline.ts';
import { boxAround, toVector } from '../library.ts';
import type { NamedShape } from './pair.ts';

export interface Model extends NamedShape {
  /** What was read, and how it was changed. */
  summary: string;
}

/** A page that is to follow a drag cannot draw and query many more. */
const MOST_TRIANGLES = 300_000;
/** A larger file is refused unread, since reading would stall the page. */
const MOST_MEGABYTES = 100;
const MOST_PARTS = 5000;
/** Half the diagonal of a model's box, to suit the built-in shapes. */
const SIZE = 1.6;

/** Reads the model among some files; the others may be files that it names. It comes centred and scaled. */
export async function readModel(files: File[]): Promise<Model> {
  const { loadScene } = await import('osculate/io');
  const byExtension = (pattern: RegExp): File | undefined => files.find(({ name }) => pattern.test(name));
  const file = byExtension(/\.json$/i) ?? byExtension(/\.(gltf|glb|obj|stl|ply|dae|3mf)$/i) ?? files[0];
  const huge = files.find(({ size }) => size > 1e6 * MOST_MEGABYTES);
  if (huge) throw new Error(`${huge.name} is larger than the ${MOST_MEGABYTES} MB that fit here.`);
  const resolve = (path: string): File => {
    const found = files.find(({ name }) => name === path.split(/[\\/]/).at(-1));
    if (!found) throw new Error(`${file.name} needs the file "${path}". Drop them in together.`);
    return found;
  };
  const { colliders, warnings } = await loadScene(file, { resolve });

  if (colliders.length > MOST_PARTS)
    throw new Error(`${file.name} has more than the ${MOST_PARTS} parts that fit here.`);
  const box = colliders.reduce((all, collider) => all.union(boxAround(collider)), new Box3());
  const scale = (2 * SIZE) / box.getSize(new Vector3()).length();
  if (!(scale > 0 && Number.isFinite(scale))) throw new Error(`${file.name} has no size, or is endless.`);
  const center = box.getCenter(new Vector3());
  const meshOf = perShape((shape) => toMesh(shape as Shape));
  const triangles = colliders.reduce((sum, { shape }) => sum + meshOf(shape).indices.length / 3, 0);
  const asHulls = triangles > MOST_TRIANGLES;
  const simplified = perShape((shape) => toMesh(convexHull({ points: meshOf(shape).vertices })));
  const children = colliders.map(({ shape, position, rotation }) => {
    const { vertices, indices, solid } = (asHulls ? simplified : meshOf)(shape);
    const [shift, turn] = [toVector(position).sub(center), new Quaternion().fromArray(rotation).normalize()];
    const [moved, point] = [new Float64Array(vertices.length), new Vector3()];
    for (let i = 0; i < vertices.length; i += 3) {
      point.fromArray(vertices, i).applyQuaternion(turn).add(shift).multiplyScalar(scale).toArray(moved, i);
    }
    return { shape: asHulls ? convexHull({ points: moved }) : mesh({ vertices: moved, indices, solid }) };
  });
  const notes = [
    `${file.name}: ${triangles.toLocaleString('en')} triangles, scaled by ${scale.toPrecision(3)} to fit.`,
    ...(asHulls ? ['That is too many to drag, so each part is replaced by its hull.'] : []),
    ...warnings.slice(0, 3),
  ];
  const shape = children.length === 1 ? children[0].shape : compound({ children });
  return { name: file.name, shape, summary: notes.join(' ') };
}
