import type { XMLElement } from '../../../io/readers/xml.ts';
import type { Source } from '../../../io/sources/source.ts';
import type { Value } from './values.ts';

/** A property is evaluated when it is first used, so it may name one that is defined after it. */
export type Property = { value: Value } | { text: string; isBusy: boolean } | { namespace: Scope };

/** Elements that are yet to be expanded, and the file that they are in. */
export interface Fragment {
  elements: XMLElement[];
  file: Source;
}

export interface Parameter {
  name: string;
  /** A block takes an element of the call: with one star the element, and with two its children. */
  stars: number;
  /** `^`: the caller's property of the same name, if there is one. */
  isForwarded: boolean;
  usual: string | undefined;
}

export interface Macro extends Fragment {
  parameters: Parameter[];
}

/** What has been defined in a macro's call, in a namespace or at the top. Its parent is the caller's. */
export class Scope {
  readonly properties = new Map<string, Property>();
  readonly blocks = new Map<string, Fragment>();
  readonly macros = new Map<string, Macro>();

  constructor(
    readonly parent: Scope | null = null,
    readonly isNamespace = false,
  ) {}

  get root(): Scope {
    return this.parent?.root ?? this;
  }

  /** What `scope="parent"` means in it. */
  get caller(): Scope {
    let scope: Scope = this.parent ?? this;
    while (!this.isNamespace && scope.isNamespace && scope.parent) scope = scope.parent;
    return scope;
  }

  /** The nearest scope that defines a name. */
  holderOf(table: 'properties' | 'blocks' | 'macros', name: string): Scope | undefined {
    return this[table].has(name) ? this : this.parent?.holderOf(table, name);
  }
}

const PARAMETER = /(\*{0,2})([^\s:=]+)(\s*:?=(\^\|?)?((?:\$\{[^}]*\}|\$\([^)]*\)|'[^']*'|"[^"]*"|\S)*))?/g;

/** Reads a macro's `params`, such as `name *origin size:=1 side:=^|left`. */
export function parseParameters(text: string): Parameter[] {
  return Array.from(text.matchAll(PARAMETER), ([, stars, name, , caret, usual]) => ({
    name,
    stars: stars.length,
    isForwarded: caret !== undefined,
    usual: caret === '^' && usual === '' ? undefined : usual,
  }));
}
