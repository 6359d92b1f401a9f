// Checks on the parts of a serialized shape. Its checksum catches accidents; these keep any other bytes from sending a
// query out of its arrays or round in circles.
import { OsculateError } from './errors.ts';

export function damaged(cause: string): never {
  throw new OsculateError('INVALID_FILE', `The serialized shape is damaged: ${cause}. Serialize it again.`);
}

type Indices = Uint32Array | Int32Array | Uint16Array;

export function checkStored(sound: unknown, what: string): asserts sound {
  if (!sound) damaged(`its ${what} does not fit it`);
}

export function isIndexList(list: unknown, Type: new () => Indices, limit: number, least = 0): list is Indices {
  if (!(list instanceof Type)) return false;
  for (let i = 0; i < list.length; i++) if (!(list[i] >= least && list[i] < limit)) return false;
  return true;
}
