/** Why a call was refused. Codes are stable; messages may improve. */
export type ErrorCode =
  /** A value of the wrong type or out of range. */
  | 'INVALID_ARGUMENT'
  /** Numbers that describe no shape, or something else where a shape belongs. */
  | 'INVALID_SHAPE'
  /** A position or rotation that is malformed or not finite. */
  | 'INVALID_POSE'
  /** A body that was removed or belongs to another world. */
  | 'INVALID_BODY'
  /** A call made at the wrong time, such as on a closed batch. */
  | 'INVALID_STATE'
  /** A file or byte stream that is damaged or breaks its format. */
  | 'INVALID_FILE'
  /** A file that is missing, or cannot be read or written. */
  | 'FILE_ACCESS'
  /** A file format that is not read, or a newer version of one that is. */
  | 'UNSUPPORTED_FORMAT'
  /** A query or method that does not fit these shapes. */
  | 'UNSUPPORTED'
  /** Input past a documented limit of size or nesting. */
  | 'LIMIT_EXCEEDED'
  /** A back end that is missing here, or was lost during the work. */
  | 'BACKEND_UNAVAILABLE'
  /** Work stopped through an `AbortSignal`. */
  | 'ABORTED';

/** The only error the library throws. Its message names the argument, the value and the remedy. */
export class OsculateError extends Error {
  override readonly name = 'OsculateError';
  readonly code: ErrorCode;

  // Not `ErrorOptions`, which a program compiled for ES2020 does not know.
  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

const MOST_SHOWN = 6;

/** A short account of any value, for messages. */
export function describe(value: unknown, nested = false): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    if (nested) return '[…]';
    const head: unknown[] = Array.prototype.slice.call(value, 0, MOST_SHOWN + 1);
    return `[${shorten(Array.from(head, (item) => describe(item, true)))}]`;
  }
  return nested ? '{…}' : `{${shorten(Object.keys(value))}}`;
}

function shorten(items: string[]): string {
  return (items.length > MOST_SHOWN ? [...items.slice(0, MOST_SHOWN), '…'] : items).join(', ');
}

/** Throws "`name` must be `wanted`, but got `value`". */
export function refuse(code: ErrorCode, name: string, wanted: string, value: unknown): never {
  throw new OsculateError(code, `${name} must be ${wanted}, but got ${describe(value)}.`);
}
