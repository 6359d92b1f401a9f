// XML as a plain tree. A DOCTYPE is never acted on, so no entity can read a file or expand into more than it says.
import { SaxesParser } from 'saxes';
import { OsculateError } from '../../base/errors.ts';
import { CUT_OFF, checkLimit, damaged } from '../model/faults.ts';
import { asciiCompatible, decodeText } from './text.ts';

export class XMLElement {
  readonly children: XMLElement[] = [];
  text = '';

  constructor(
    readonly tag: string,
    readonly attributes: Readonly<Record<string, string | undefined>>,
    readonly line: number,
  ) {}

  child(tag: string): XMLElement | undefined {
    return this.children.find((child) => child.tag === tag);
  }

  all(tag: string): XMLElement[] {
    return this.children.filter((child) => child.tag === tag);
  }

  /** Where it is, for messages. */
  get place(): string {
    return `line ${this.line}`;
  }

  /** Refuses the file, at this element. */
  refuse(cause: string): never {
    damaged(this.place, cause);
  }

  needChild(tag: string): XMLElement {
    return this.child(tag) ?? this.refuse(`<${this.tag}> needs a <${tag}>.`);
  }

  needAttribute(name: string): string {
    return this.attributes[name] || this.refuse(`<${this.tag}> needs the attribute "${name}".`);
  }
}

/** Faults that the field's own readers let pass, so that real files have them: "--" in a comment, a late declaration. */
const HARMLESS = /malformed comment|XML declaration must be at the start/;

/** Returns the root element. */
export function parseXML(bytes: Uint8Array): XMLElement {
  checkLimit('bytes of XML', bytes.length);
  const text = decodeText(asciiCompatible(bytes));
  if (text.trim() === '') throw new OsculateError('INVALID_FILE', 'the file is empty. Copy or export it again.');
  const parser = new SaxesParser({ position: false, xmlns: false });
  const open = [new XMLElement('', {}, 0)];
  let count = 0;
  let line = 1;
  const addText = (more: string): void => {
    open[open.length - 1].text += more;
  };
  parser.on('error', ({ message }) => {
    if (!HARMLESS.test(message)) damaged(`line ${parser.line}`, explain(message));
  });
  parser.on('opentagstart', () => {
    ({ line } = parser);
  });
  parser.on('opentag', ({ name, attributes }) => {
    checkLimit('levels of nodes', open.length);
    checkLimit('XML elements', ++count);
    const element = new XMLElement(name, attributes, line);
    open[open.length - 1].children.push(element);
    open.push(element);
  });
  parser.on('closetag', () => open.pop());
  parser.on('text', addText);
  parser.on('cdata', addText);
  // They let a bare "&" pass too, after which this parser would take the rest of the file for an entity's name.
  parser.write(text.replace(/&(?![#\p{L}\p{N}_.:-]+;)/gu, '&amp;')).close();
  return open[0].children[0];
}

function explain(fault: string): string {
  if (fault.includes('undefined entity')) return 'an entity is used, and none is ever expanded. Write its text out.';
  const advice = /unclosed tag|unexpected end/.test(fault) ? ` ${CUT_OFF}` : '';
  return `this is not well-formed XML: ${fault.slice(0, 200).replace(/\.$/, '')}.${advice}`;
}
