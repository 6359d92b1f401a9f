/** Makes names unique: the second `bolt` becomes `bolt#2`, or the next number that no name already has. */
export function numberRepeats(names: string[]): string[] {
  const taken = new Set(names);
  const copies = new Map<string, number>();
  return names.map((name) => {
    let copy = (copies.get(name) ?? 0) + 1;
    while (copy > 1 && taken.has(`${name}#${copy}`)) copy++;
    copies.set(name, copy);
    return copy === 1 ? name : `${name}#${copy}`;
  });
}

/** The path to a member of an assembly. Levels without a name are left out. */
export function pathTo(parent: string, name: string): string {
  return parent && name ? `${parent}/${name}` : parent || name;
}
