import { readObject } from '../core/checks.ts';
import { buildColliders, readSceneDocument } from './document.ts';
import type { WorldOptions } from './options.ts';
import type { AnyShape } from './space.ts';

/** `World.fromJSON` for either space. It is no method, so that a bundle without that can drop the reader. */
export function loadWorld<W extends { add(body: never): unknown }>(
  World: new (options: WorldOptions) => W,
  dimensions: 2 | 3,
  shapeFromJSON: (json: never) => AnyShape,
  json: unknown,
  options: WorldOptions = {},
): W {
  const { broadPhase, unit } = readObject(options, 'options', "{ broadPhase: 'auto' }", 'INVALID_ARGUMENT');
  const document = readSceneDocument(json, dimensions);
  const world = new World({ broadPhase, unit: document.unit ?? unit });
  for (const collider of buildColliders(document, shapeFromJSON)) world.add(collider as never);
  return world;
}
