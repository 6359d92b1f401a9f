const MOST_LISTED = 12;

/** In quotes, and shortened only far past the length of any real name or path. */
export function quote(name: string): string {
  return JSON.stringify(name.length > 300 ? `${name.slice(0, 300)}…` : name);
}

export function listNames(names: readonly string[]): string {
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : '';
  return names.slice(0, MOST_LISTED).map(quote).join(', ') + more;
}

/** The end of a sentence about a name that the robot lacks, and then the names that it has. */
export function unknownName(kind: 'link' | 'joint', name: string, known: readonly string[]): string {
  const choices = known.length > 0 ? `The ${kind}s are ${listNames(known)}.` : `The robot has no ${kind}s.`;
  return `an unknown ${kind}, ${quote(name)}. ${choices}`;
}
