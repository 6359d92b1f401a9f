// Meshing IFC elements with web-ifc.
import type { FlatMesh, IfcAPI } from 'web-ifc';
import { Vector } from '../../../math/vector.ts';
import { damaged, unsupported } from '../../model/faults.ts';
import { type Geometry, measure, mergeGeometry, shareCorners } from '../../model/model.ts';
import { type Affine, affineOf, compose, factor, invertRigid, transformGeometry } from '../../model/placement.ts';
import { peer } from '../peers.ts';

const withWebIfc = /* @__PURE__ */ peer('IFC', async (module: typeof import('web-ifc')) => {
  const api = new module.IfcAPI();
  await api.Init();
  api.SetLogLevel(module.LogLevel.LOG_LEVEL_OFF);
  return api;
});

/** An element's triangles, in a rigid frame of their own. */
export interface ElementMesh {
  geometry: Geometry;
  frame: Affine;
  /** The most by which any of its items is enlarged. */
  stretch: number;
  /** The same for elements that are made of the same items. */
  items: string;
}

export interface ElementChoice {
  ids: number[];
  /** Into how many edges web-ifc splits each circle or arc. */
  segments: number;
  /** To mesh in a frame that is already known. */
  frame?: Affine;
  /** To convert from the file's unit. */
  toMetres: boolean;
  webIfc?: object;
}

/** web-ifc turns models so that Y is up. */
const Y_TO_Z: Affine = [1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 0, 0];

/** Calls `found` for each of the chosen elements that has triangles. They are in the file's axes. */
export function meshElements(
  bytes: Uint8Array,
  { ids, segments, frame, toMetres, webIfc }: ElementChoice,
  found: (id: number, mesh: ElementMesh) => void,
): Promise<void> {
  return withWebIfc(webIfc, (api) => {
    // The setting counts the points of an arc. The tape is allocated in pieces of the given size.
    const settings = { CIRCLE_SEGMENTS: segments + 1, TAPE_SIZE: Math.min(2 ** 16 + 2 * bytes.length, 2 ** 26) };
    const model = api.OpenModel(bytes, settings);
    if (model < 0) unsupported('web-ifc does not know its schema. Export as IFC2X3, IFC4 or IFC4X3.');
    // Nothing may be thrown through WebAssembly.
    const meshes: [number, ElementMesh][] = [];
    const known = new Map<string, Geometry>();
    const keep = (element: FlatMesh): void => {
      const mesh = readElement(api, model, element, frame);
      if (!mesh) return;
      const like = known.get(mesh.items);
      if (like && isSame(like, mesh.geometry)) mesh.geometry = like;
      known.set(mesh.items, mesh.geometry);
      meshes.push([element.expressID, mesh]);
    };
    api.StreamMeshes(model, ids, keep, toMetres);
    api.CloseModel(model);
    for (const [id, mesh] of meshes) {
      if (!mesh.geometry.vertices.every(Number.isFinite))
        damaged(`#${id}`, 'the element has a coordinate that is not finite.');
      found(id, mesh);
    }
  });
}

function readElement(api: IfcAPI, model: number, { geometries }: FlatMesh, given?: Affine): ElementMesh | null {
  const placed = Array.from({ length: geometries.size() }, (_, i) => geometries.get(i));
  if (placed.length === 0) return null;
  const maps = placed.map(({ flatTransformation }) =>
    compose(
      Y_TO_Z,
      flatTransformation.filter((_, i) => i % 4 !== 3),
    ),
  );
  const frame = given ?? affineOf(maps[0].slice(9), factor(maps[0]).rotation);
  const pieces = placed.map(({ geometryExpressID }, i) =>
    transformGeometry(woundOutward(readItem(api, model, geometryExpressID)), compose(invertRigid(frame), maps[i])),
  );
  const geometry = mergeGeometry(pieces);
  const axisLengths = maps.flatMap((map) => [0, 3, 6].map((at) => new Vector(...map.slice(at, at + 3)).length()));
  const stretch = axisLengths.reduce((most, length) => Math.max(most, length));
  const items = placed.map(({ geometryExpressID }) => geometryExpressID).join();
  return geometry.indices.length > 0 ? { geometry, frame, stretch, items } : null;
}

function readItem(api: IfcAPI, model: number, id: number): Geometry {
  const item = api.GetGeometry(model, id);
  // A position and then a normal for each vertex.
  const numbers = api.GetVertexArray(item.GetVertexData(), item.GetVertexDataSize());
  const indices = api.GetIndexArray(item.GetIndexData(), item.GetIndexDataSize());
  item.delete();
  return shareCorners(
    new Float64Array(numbers.length / 2).map((_, i) => numbers[2 * i - (i % 3)]),
    indices,
  );
}

/** IFC's items are solids whichever way their faces run, and web-ifc reverses those that a mirror places. */
function woundOutward(geometry: Geometry): Geometry {
  if (measure(geometry).volume < 0) geometry.indices.reverse();
  return geometry;
}

/** Far below the float32 precision of web-ifc's vertices, and far above the rounding of their placements. */
const SAME_COORDINATE = 2 ** -30;

function isSame(a: Geometry, b: Geometry): boolean {
  const tolerance = SAME_COORDINATE * a.vertices.reduce((most, x) => Math.max(most, Math.abs(x)), 0);
  return (
    a.vertices.length === b.vertices.length &&
    a.indices.length === b.indices.length &&
    a.vertices.every((x, i) => Math.abs(x - b.vertices[i]) <= tolerance) &&
    a.indices.every((index, i) => index === b.indices[i])
  );
}
