// Readers say where and what; `inFile` adds which file.
import { OsculateError } from '../../core/errors.ts';

/** The most that one file may hold or unpack to. */
const LIMITS = {
  bytes: 2_000_000_000,
  /** Shared geometry counts once. */
  triangles: 30_000_000,
  vertices: 90_000_000,
  points: 30_000_000,
  'fields of a point': 10_000,
  parts: 1_000_000,
  'corners in a polygon': 20_000,
  'levels of nodes': 1000,
  'bytes of JSON': 500_000_000,
  'bytes of XML': 500_000_000,
  'XML elements': 2_000_000,
  'bytes of STEP or IFC': 500_000_000,
  entities: 15_000_000,
  'files that lead to each other': 64,
  'files in a zip': 100_000,
  /** Of STEP, 3MF and COLLADA, once for each instance. */
  'placed assemblies and bodies': 3_000_000,
  /** Of a robot, whose pairs grow with the square. */
  links: 1000,
  /** A deep assembly repeats its upper names in the id of every part. */
  'characters in all ids': 500_000_000,
  'bytes in a word or name': 65_536,
} as const;

export function checkLimit(what: keyof typeof LIMITS, count: number, place?: string): void {
  if (count <= LIMITS[what]) return;
  const limit = LIMITS[what].toLocaleString('en');
  throw new OsculateError(
    'LIMIT_EXCEEDED',
    `${place ? `${place}: ` : ''}more than the limit of ${limit} ${what}. Split or simplify the model.`,
  );
}

/** Refuses a damaged file. `place` is a line, a byte or a path into JSON. */
export function damaged(place: string, cause: string): never {
  throw new OsculateError('INVALID_FILE', `${place}: ${cause}`);
}

export function unsupported(cause: string): never {
  throw new OsculateError('UNSUPPORTED_FORMAT', cause);
}

/** For a decoder that would not start. */
export function refuseWebAssembly(codec: string, cause: unknown): never {
  const remedy = `Add 'wasm-unsafe-eval' to the page's content security policy, or export without ${codec}.`;
  throw new OsculateError('BACKEND_UNAVAILABLE', `${codec} needs WebAssembly, which cannot run here. ${remedy}`, {
    cause,
  });
}

export const CUT_OFF = 'The file may be cut off: copy or export it again.';

/** Runs `read`, and puts the file's name before any refusal. */
export async function inFile<T>(name: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof OsculateError)) throw error;
    throw new OsculateError(error.code, `${name}: ${error.message}`, { cause: error.cause });
  }
}
