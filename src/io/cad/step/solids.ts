// Meshing with Open CASCADE. It is given one body at a time, as a file of its own, since from a whole file
// occt-import-js returns each instance in world space, meshed alike, and without its place in the assembly.
import { hypot } from '../../../math/elementary.ts';
import { type Geometry, mergeGeometry, shareCorners } from '../../model/model.ts';
import type { Entity } from '../entity.ts';
import type { Exchange } from '../exchange.ts';
import { peer } from '../peers.ts';
import { type Meshing, refinable, refinedTo } from '../surface.ts';
import { unitOf } from './frames.ts';

interface Occt {
  ReadStepFile(bytes: Uint8Array, options: object): { meshes?: OcctMesh[] };
}

interface OcctMesh {
  attributes: { position: { array: number[] } };
  index: { array: number[] };
  brep_faces: { first: number; last: number }[];
}

const withOcct = /* @__PURE__ */ peer('STEP', (module: { default(options: object): Promise<Occt> }) =>
  module.default({ print: () => {}, printErr: () => {} }),
);

/** One solid, or all the loose surfaces of a representation. */
export interface Body {
  file: Exchange;
  representation: Entity;
  items: number[];
}

export interface MeshingOptions {
  /** The length of the result's unit, in millimetres. */
  millimetres: number;
  deflection?: number;
  occt?: object;
}

export const SOLID = /BREP|SOLID/;
const CURVED = /CIRCLE|ELLIPSE|BOLA|SPLINE|UNIFORM|BEZIER|CYLIND|CON(E|ICAL)|SPHER|TOR(OID|US)|REVOL|OFFSET/;
const CURVED_BOTH_WAYS = /(SPLINE|UNIFORM|BEZIER|OFFSET)_SURFACE|SPHER|TOR(OID|US)|REVOL/;

/** What Open CASCADE is asked for, as parts of a body's size. */
const DEFAULT_DEFLECTION = 5e-4;
const FINEST_DEFLECTION = 1e-7;

/** It keeps within its deflection on cylinders and cones, but strays up to three times as far on tori and splines. */
const OVERSHOOT = 4;

/** The most that a curve may turn along one edge, in radians. It keeps small holes round. */
const ANGULAR_DEFLECTION = 0.5;

/** Null for a body that Open CASCADE cannot mesh. `warn` takes the rest of a sentence about the body. */
export async function meshBody(
  body: Body,
  options: MeshingOptions,
  warn: (text: string) => void,
): Promise<Geometry | null> {
  const { file, representation, items } = body;
  const { millimetres, deflection: wanted, occt } = options;
  const ids = file.closure(items);
  const types = [...new Set(ids.map((id) => file.typeOf(id)))].join(' ');
  const size = (sizeOf(file, ids) * (unitOf(representation) ?? 1)) / millimetres;

  const curvesBothWays = CURVED_BOTH_WAYS.test(types);
  const overshoot = curvesBothWays ? OVERSHOOT : 1;
  const solid = SOLID.test(file.typeOf(items[0])) || undefined;

  const mesh = async (asked: number): Promise<Meshing & { lostFaces: number }> => {
    const deflection = Math.max(asked, FINEST_DEFLECTION * size);
    const settings = {
      linearUnit: 'millimeter',
      linearDeflectionType: 'absolute_value',
      linearDeflection: (deflection * millimetres) / overshoot,
      angularDeflection: ANGULAR_DEFLECTION,
    };
    const { meshes = [] } = await withOcct(occt, (library) => library.ReadStepFile(fileOf(body), settings));
    const pieces = meshes.map(({ attributes, index }) => ({
      vertices: Float64Array.from(attributes.position.array, (x) => x / millimetres),
      indices: Uint32Array.from(index.array),
    }));
    const { vertices, indices } = mergeGeometry(pieces);
    const lostFaces = meshes.flatMap((piece) => piece.brep_faces).filter(({ first, last }) => last < first).length;
    return { geometry: { ...shareCorners(vertices, indices), solid }, deflection, lostFaces };
  };

  // A much finer mesh is reached by way of a coarse one, which tells how many triangles it would take.
  const usual = DEFAULT_DEFLECTION * overshoot * size;
  const first = await mesh(wanted !== undefined && wanted > usual / 4 ? wanted : usual);
  if (first.geometry.indices.length === 0) return null;
  if (first.lostFaces > 0) warn(`has ${first.lostFaces} faces that cannot be meshed, so it has holes.`);
  if (!CURVED.test(types)) return first.geometry;
  const remesh = async (deflection: number): Promise<Meshing | null> => {
    const finer = await mesh(deflection);
    return finer.geometry.indices.length > 0 && finer.lostFaces <= first.lostFaces ? finer : null;
  };
  return refinedTo(refinable(first, curvesBothWays, remesh), wanted, warn);
}

/** The body as the only product of a file. */
function fileOf({ file, representation, items }: Body): Uint8Array {
  const context = representation.as('REPRESENTATION').follow(2).id;
  const type = /^\w*SHAPE_REPRESENTATION$/.test(representation.type) ? representation.type : 'SHAPE_REPRESENTATION';
  const own = (i: number): string => `#${file.freeId + i}`;
  const product = [
    "APPLICATION_CONTEXT('')",
    `PRODUCT_CONTEXT('',${own(0)},'')`,
    `PRODUCT('','','',(${own(1)}))`,
    `PRODUCT_DEFINITION_FORMATION('','',${own(2)})`,
    `PRODUCT_DEFINITION_CONTEXT('part definition',${own(0)},'design')`,
    `PRODUCT_DEFINITION('','',${own(3)},${own(4)})`,
    `PRODUCT_DEFINITION_SHAPE('','',${own(5)})`,
    `${type}('',(${items.map((id) => `#${id}`)}),#${context})`,
    `SHAPE_DEFINITION_REPRESENTATION(${own(6)},${own(7)})`,
  ];
  return file.excerpt(
    file.closure([...items, context]),
    product.map((record, i) => `${own(i)}=${record};`),
  );
}

/**
 * Roughly the diagonal of a body's bounds, in its own unit. Only its corners and whole circles count, since the points
 * that define its surfaces may lie far outside it.
 */
function sizeOf(file: Exchange, ids: number[]): number {
  const all = (type: string): Entity[] => ids.filter((id) => file.typeOf(id) === type).map((id) => file.get(id));
  const corners = all('VERTEX_POINT').map((corner) => corner.follow(1).numbers(1));
  const [x, y, z] = [0, 1, 2].map((axis) => {
    const along = Float64Array.from(corners, (corner) => corner[axis]).sort();
    return along[along.length - 1] - along[0] || 0;
  });
  const circles = all('EDGE_CURVE')
    .filter((edge) => edge.ids(1)[0] === edge.ids(2)[0])
    .map((edge) => edge.follow(3))
    .map((curve) => (/^(SURFACE|SEAM)_CURVE$/.test(curve.type) ? curve.follow(1) : curve))
    .filter(({ type }) => type === 'CIRCLE');
  const diameter = (round: Entity[]): number => round.reduce((most, item) => Math.max(most, 2 * item.number(2)), 0);
  return Math.max(hypot(x, y, z), diameter(circles)) || diameter(all('SPHERICAL_SURFACE')) || 1;
}
