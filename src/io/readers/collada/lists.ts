// The lists of numbers that COLLADA keeps as the text of an element.
import { describe } from '../../../core/errors.ts';
import { Growing } from '../../model/growing.ts';
import { type Affine, IDENTITY } from '../../model/placement.ts';
import { parseDecimal } from '../numbers.ts';
import type { XMLElement } from '../xml.ts';

/** Some exporters write decimal commas, which are unambiguous here since spaces separate the numbers. */
export function readList(element: XMLElement, count?: number): Float64Array {
  const numbers = new Growing(Float64Array);
  for (const [word] of element.text.matchAll(/\S+/g)) {
    const value = parseDecimal(word.replace(',', '.'));
    if (Number.isNaN(value)) element.refuse(`<${element.tag}> holds ${describe(word)}, which is not a finite number.`);
    numbers.push(value);
  }
  if (count !== undefined && numbers.length !== count) {
    element.refuse(`<${element.tag}> must hold ${count} numbers, but holds ${numbers.length}.`);
  }
  return numbers.view();
}

export function readWhole(element: XMLElement, name: string, usual: number): number {
  const text = element.attributes[name];
  if (text === undefined) return usual;
  if (/^\s*\d{1,9}\s*$/.test(text)) return Number(text);
  return element.refuse(`"${name}" of <${element.tag}> must be a whole number, but is ${describe(text)}.`);
}

/** From the first twelve numbers of a matrix that is listed by rows. */
export function affineOfRows(rows: Float64Array): Affine {
  return IDENTITY.map((_, i) => rows[4 * (i % 3) + Math.floor(i / 3)]);
}

export function findInput(holder: XMLElement, semantic: string): XMLElement {
  const input = holder.all('input').find(({ attributes }) => attributes.semantic === semantic);
  return input ?? holder.refuse(`<${holder.tag}> needs an <input> with the semantic ${semantic}.`);
}

/** How many indices each corner has: one for every input, such as normals too. */
export function strideOf(holder: XMLElement): number {
  return 1 + holder.all('input').reduce((most, input) => Math.max(most, readWhole(input, 'offset', 0)), 0);
}

/** The element that an attribute such as `url="#id"` points to. */
export function follow(element: XMLElement, name: string, targets: Map<string, XMLElement>): XMLElement {
  const url = element.needAttribute(name);
  const target = targets.get(url.replace(/^#/, ''));
  return target ?? element.refuse(`<${element.tag}> names ${describe(url)}, which this file does not hold.`);
}

export function indexById(elements: XMLElement[]): Map<string, XMLElement> {
  return new Map(elements.map((element) => [element.attributes.id ?? '', element]));
}
