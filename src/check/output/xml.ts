// Writes XML in which a name can only ever be text.
import { escaped, printable } from '../text.ts';

export interface Element {
  tag: string;
  attributes: Record<string, string | number | undefined>;
  children: (Element | string)[];
}

export function element(
  tag: string,
  attributes: Element['attributes'] = {},
  ...children: Element['children']
): Element {
  return { tag, attributes, children };
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** XML 1.0 has no way at all to write control characters, lone surrogates or the last two of the basic plane. */
function encode(text: string): string {
  return printable(text)
    .replace(/[\p{Surrogate}\ufffe\uffff]/gu, escaped)
    .replace(/[&<>"]/g, (character) => ENTITIES[character]);
}

/** An element holds either lines of text or other elements. */
function write({ tag, attributes, children }: Element, indent: string): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const start = `${indent}<${[tag, ...given.map(([name, value]) => `${name}="${encode(String(value))}"`)].join(' ')}`;
  if (children.length === 0) return `${start}/>\n`;
  if (typeof children[0] === 'string') return `${start}>${(children as string[]).map(encode).join('\n')}</${tag}>\n`;
  return `${start}>\n${(children as Element[]).map((child) => write(child, `${indent}  `)).join('')}${indent}</${tag}>\n`;
}

export function writeXML(root: Element): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${write(root, '')}`;
}
