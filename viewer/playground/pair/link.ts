// A link holds the view, its settings and the pair after its `#`, so it never reaches a server.
import type { ShapeJSON } from 'osculate';
import { Quaternion, Vector3 } from 'three';
import { cornersOf } from '../drawing/outline.ts';
import { type Dimensions, LIBRARIES, sizeOf, toCollider, toVector } from '../library.ts';
import { Settings } from '../settings.ts';
import type { Body } from './pair.ts';

export interface Link {
  settings: Settings;
  dimensions: Dimensions;
  bodies: Body[];
}

/** In characters. Browsers take more, but little else does. */
const LONGEST = 200_000;
/** Drawings are in float32, whose products overflow past about the square of this. */
const LARGEST = 1e12;

/** The text after the `#`. The pair is scene JSON in base64url. */
export function writeLink({ settings, dimensions, bodies }: Link): string {
  const colliders = bodies.map((body) => ({ name: body.name, ...toCollider(body) }));
  const bytes = new TextEncoder().encode(JSON.stringify({ version: 1, dimensions, colliders }));
  if ((4 * bytes.length) / 3 > LONGEST) throw new Error('This pair is too large for a link. Try a model’s hull.');
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const pair = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return new URLSearchParams({ ...Object.fromEntries(settings.fields), pair }).toString();
}

export function readLink(text: string): Link {
  const fields = new URLSearchParams(text);
  try {
    const { version, dimensions, colliders } = decode(fields.get('pair'));
    if (version !== 1) throw new Error('It is not of version 1.');
    if (dimensions !== 2 && dimensions !== 3) throw new Error('Its dimensions must be 2 or 3.');
    if (!Array.isArray(colliders) || colliders.length !== 2) throw new Error('It must hold two shapes.');
    const bodies = colliders.map((json) => readBody(Object(json), dimensions));
    // A pair that the library refuses is turned away here, while the page is still as it was.
    const [a, b] = bodies.map(toCollider);
    LIBRARIES[dimensions].distance(a, b);
    LIBRARIES[dimensions].contacts(a, b, { margin: 0 });
    fields.delete('pair');
    return { settings: new Settings(fields), dimensions, bodies };
  } catch (error) {
    throw new Error(`This link cannot be opened. ${(error as Error).message}`);
  }
}

function decode(pair: string | null): Record<string, unknown> {
  if (!pair) throw new Error('It holds no pair.');
  if (pair.length > LONGEST) throw new Error('It is too long.');
  try {
    const bytes = Uint8Array.from(atob(pair.replaceAll('-', '+').replaceAll('_', '/')), (x) => x.charCodeAt(0));
    return Object(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw new Error('It is damaged or cut short: copy all of it.');
  }
}

interface BodyJSON {
  name: unknown;
  shape: ShapeJSON;
  position?: number[];
  rotation?: number[] | number;
}

function readBody(json: BodyJSON, dimensions: Dimensions): Body {
  const library = LIBRARIES[dimensions];
  const shape = library.shapeFromJSON(json.shape);
  const { name, position, rotation } = json;
  // This also checks the pose.
  const { min, max } = library.bounds({ shape, position, rotation });
  const isTiny = sizeOf(shape) > 0 && sizeOf(shape) < 1 / LARGEST;
  if (isTiny || ![...min, ...max].every((x) => Math.abs(x) < LARGEST)) {
    throw new Error(`Its ${shape.type} is endless, or too large or small to draw.`);
  }
  // Refuses what cannot be drawn.
  cornersOf(shape);
  const turn = new Quaternion();
  if (typeof rotation === 'number') turn.setFromAxisAngle(new Vector3(0, 0, 1), rotation);
  else if (rotation) turn.fromArray(Array.from(rotation)).normalize();
  const title = typeof name === 'string' && name ? name : shape.type;
  return { name: title, shape, position: toVector(position ?? [0, 0]), rotation: turn };
}
