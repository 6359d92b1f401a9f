// Checks on a caller's `out`, made before anything is written. Each writes a value back, since that costs next to nothing,
// where `Object.isFrozen` costs as much as a quick query.

export function isWritableVector(value: number[] | undefined, size: number): boolean {
  if (typeof value !== 'object' || value === null || value.length !== size) return false;
  const first = value[0];
  try {
    value[0] = first;
    return true;
  } catch {
    return false;
  }
}

/** For any result that has a `normal`. */
export function isWritableResult(out: { normal: number[] } | undefined, size: number): boolean {
  const normal = out?.normal;
  if (out === undefined || normal === undefined || !isWritableVector(normal, size)) return false;
  try {
    out.normal = normal;
    return true;
  } catch {
    return false;
  }
}
