import { describe } from '../../core/errors.ts';
import { CUT_OFF, checkLimit, damaged } from '../model/faults.ts';
import { Growing } from '../model/growing.ts';
import { type Geometry, type Model, partAtOrigin, shareCorners } from '../model/model.ts';
import { Polygons } from '../model/polygons.ts';
import { Scanner } from './scanner.ts';
import { asciiCompatible, viewOf } from './text.ts';

/** The layout of binary STL, in bytes. */
export const enum Stl {
  CountAt = 80,
  Header = 84,
  /** A normal, three corners and two spare bytes. */
  Facet = 50,
  Normal = 12,
}

/** Whether the count in a binary header accounts for the file exactly. */
export function isBinarySTL(bytes: Uint8Array): boolean {
  if (bytes.length < Stl.Header) return false;
  return bytes.length === Stl.Header + Stl.Facet * viewOf(bytes).getUint32(Stl.CountAt, true);
}

export function readSTL(bytes: Uint8Array): Model {
  if (isBinarySTL(bytes)) return readBinary(bytes);
  // Binary headers often start with "solid" too, but the count or the first facet holds a byte that text never does.
  const text = asciiCompatible(bytes);
  const isBinary = text.subarray(Stl.CountAt, Stl.Header + Stl.Facet).some((byte) => byte < 9);
  // Some programs end their text as C ends a string.
  return isBinary ? readBinary(bytes) : readText(new Scanner(text.at(-1) === 0 ? text.subarray(0, -1) : text));
}

function readBinary(bytes: Uint8Array): Model {
  if (bytes.length < Stl.Header) damaged(`byte ${bytes.length}`, `the header is incomplete. ${CUT_OFF}`);
  const view = viewOf(bytes);
  const count = view.getUint32(Stl.CountAt, true);
  const held = Math.floor((bytes.length - Stl.Header) / Stl.Facet);
  const isPadding = bytes.subarray(Stl.Header + Stl.Facet * count).every((byte) => byte === 0);
  if (held < count || (held > count && !isPadding)) {
    const advice = held < count ? CUT_OFF : 'Export it again.';
    damaged(`byte ${Stl.CountAt}`, `the header counts ${count} triangles, but the file holds ${held}. ${advice}`);
  }
  checkLimit('triangles', count);

  const vertices = new Float32Array(9 * count);
  for (let triangle = 0; triangle < count; triangle++) {
    const start = Stl.Header + Stl.Facet * triangle + Stl.Normal;
    for (let i = 0; i < 9; i++) {
      const x = view.getFloat32(start + 4 * i, true);
      if (!Number.isFinite(x)) damaged(`byte ${start + 4 * i}`, `triangle ${triangle} holds ${x}. Export it again.`);
      vertices[9 * triangle + i] = x;
    }
  }
  return { parts: count > 0 ? [partAtOrigin('', shareCorners(vertices))] : [], unit: null, warnings: [] };
}

function readText(scanner: Scanner): Model {
  const model: Model = { parts: [], unit: null, warnings: [] };
  let solids = 0;
  while (nextStatement(scanner)) {
    checkLimit('parts', ++solids);
    expect(scanner, 'solid');
    const name = scanner.name();
    const geometry = readSolid(scanner);
    if (geometry.indices.length > 0) model.parts.push(partAtOrigin(name, geometry));
    else model.warnings.push(`the solid ${describe(name)} has no triangles, and is left out.`);
  }
  return model;
}

function readSolid(scanner: Scanner): Geometry {
  const coordinates = new Growing(Float64Array);
  const facets = new Polygons();
  for (;;) {
    nextStatement(scanner);
    if (scanner.take('facet')) readFacet(scanner, coordinates, facets);
    else if (scanner.take('color')) scanner.skipLine();
    else if (takeEnd(scanner, 'endsolid', 'solid')) break;
    else scanner.expected('"facet" or "endsolid"');
  }
  scanner.skipLine();
  return shareCorners(coordinates.view(), facets.triangulate(coordinates.items));
}

function readFacet(scanner: Scanner, coordinates: Growing<Float64Array>, facets: Polygons): void {
  // The normal is not used, and exporters write NaN there for triangles of no area.
  if (scanner.hasWord() && scanner.take('normal')) for (let i = 0; i < 3; i++) scanner.skipWord();
  expect(scanner, 'outer');
  expect(scanner, 'loop');
  let corners = 0;
  for (; nextStatement(scanner) && scanner.take('vertex'); corners++) {
    facets.corners.push(coordinates.length / 3);
    for (let axis = 0; axis < 3; axis++) coordinates.push(scanner.number());
  }
  if (corners < 3) scanner.expected('"vertex"');
  facets.close();
  if (!takeEnd(scanner, 'endloop', 'loop')) scanner.expected('"endloop"');
  nextStatement(scanner);
  if (!takeEnd(scanner, 'endfacet', 'facet')) scanner.expected('"endfacet"');
}

/** STL has no comments, but people add them, in any of the usual styles. */
function nextStatement(scanner: Scanner): boolean {
  const [semicolon, slash] = [59, 47];
  while (scanner.nextWord()) {
    if (!scanner.takeByte(semicolon) && !scanner.takeByte(slash)) return true;
    scanner.skipLine();
  }
  return false;
}

function expect(scanner: Scanner, keyword: string): void {
  nextStatement(scanner);
  if (!scanner.take(keyword)) scanner.expected(`"${keyword}"`);
}

/** Some exporters write "end solid" for "endsolid". */
function takeEnd(scanner: Scanner, keyword: string, block: string): boolean {
  return scanner.take(keyword) || (scanner.take('end') && scanner.hasWord() && scanner.take(block));
}
