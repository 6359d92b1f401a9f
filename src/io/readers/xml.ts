// XML as a plain tree. A DOCTYPE is never acted on, so no entity can read a file or expand into more than it says.
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { SaxesParser } from 'saxes';
import { OsculateError } from '../../core/errors.ts';
import { CUT_OFF, checkLimit, damaged } from '../model/faults.ts';
import { decodeText } from './text.ts';

export class XMLElement {
  readonly children: XMLElement[] = [];
  text = '';

  constructor(
    readonly tag: string,
    readonly attributes: Readonly<Record<string, string | undefined>>,
    readonly line: number,
    readonly parent?: XMLElement,
  ) {}

  child(tag: string): XMLElement | undefined {
    return this.children.find((child) => child.tag === tag);
  }

  all(tag: string): XMLElement[] {
    return this.children.filter((child) => child.tag === tag);
  }

  /** This element and those at any depth below it, in the order of the file. */
  within(tag: string, found: XMLElement[] = []): XMLElement[] {
    if (this.tag === tag) found.push(this);
    for (const child of this.children) child.within(tag, found);
    return found;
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

/**
 * Comments and processing instructions, the XML declaration among them, and a bare "&". The field's own readers take any
 * of these as they come, so real files have "--" in a comment, or a version of "0.0". CDATA is matched to step over it.
 */
const UNCHECKED = /<!\[CDATA\[.*?(?:\]\]>|$)|(<!--.*?-->|<\?.*?\?>)|<(?:!--|\?).*|&(?![#\w.:\x80-\uffff-]+;)/gs;

/** Keeps the line breaks, for messages. */
function makeHarmless(found: string, aside?: string): string {
  return aside?.replace(/[^\r\n]+/g, '') ?? (found === '&' ? '&amp;' : found);
}

/** Returns the root element. `take` sees each element as it closes, and returns true to keep it out of the tree. */
export function parseXML(bytes: Uint8Array, take?: (element: XMLElement) => boolean): XMLElement {
  checkLimit('bytes of XML', bytes.length);
  const declared = getEncoding(bytes, { defaultEncoding: 'UTF-8' });
  const text = declared === 'UTF-8' ? decodeText(bytes) : legacyHookDecode(bytes, declared);
  if (text.trim() === '') throw new OsculateError('INVALID_FILE', 'the file is empty. Copy or export it again.');
  const parser = new SaxesParser({ position: false, xmlns: false });
  const document = new XMLElement('', {}, 0);
  let [open, depth, count, line, advice] = [document, 0, 0, 1, ''];
  parser.on('error', ({ message }) => {
    const fault = message.slice(0, 200).replace(/\.$/, '');
    damaged(`line ${parser.line}`, `this is not well-formed XML: ${fault}.${advice}`);
  });
  parser.on('doctype', (doctype) => {
    if (doctype.includes('<!ENTITY')) advice = ' Of its entities, none is ever expanded: write their text out.';
  });
  parser.on('opentagstart', () => ({ line } = parser));
  parser.on('opentag', ({ name, attributes }) => {
    checkLimit('levels of nodes', ++depth);
    open = new XMLElement(name, attributes, line, open);
  });
  parser.on('closetag', () => {
    const element = open;
    open = element.parent ?? document;
    if (--depth > 0 && take?.(element)) open.text = '';
    else {
      checkLimit('XML elements', ++count);
      open.children.push(element);
    }
  });
  for (const event of ['text', 'cdata'] as const) parser.on(event, (more) => (open.text += more));
  parser.write(text.replace(UNCHECKED, makeHarmless));
  advice = ` ${CUT_OFF}`;
  parser.close();
  return document.children[0];
}
