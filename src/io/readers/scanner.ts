import { IN_RANGE, LARGEST } from '../../core/checks.ts';
import { describe } from '../../core/errors.ts';
import { CUT_OFF, checkLimit, damaged } from '../model/faults.ts';
import { decodeText, opening } from './text.ts';

const enum Byte {
  Tab = 9,
  LineFeed = 10,
  FormFeed = 12,
  Return = 13,
  EndOfFile = 26,
  Space = 32,
  Hash = 35,
  Plus = 43,
  Minus = 45,
  Point = 46,
  Zero = 48,
  Nine = 57,
  Backslash = 92,
  LowerE = 101,
}

/** The bit that tells a lower-case letter from its capital. */
const LOWER_CASE = 32;

/** The powers of ten that a double holds exactly. */
const POWERS = /* @__PURE__ */ Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

const NOT_FINITE = /^[-+]?([qs]?nan(\(\w*\))?|inf(inity)?|1\.#\w+)$/i;

const isDigit = (byte: number): boolean => byte >= Byte.Zero && byte <= Byte.Nine;
const isBreak = (byte: number): boolean => byte === Byte.LineFeed || byte === Byte.Return;
const isBlank = (byte: number): boolean =>
  byte === Byte.Space || byte === Byte.Tab || byte === Byte.FormFeed || byte === Byte.EndOfFile;

/** What is wrong with a word, where quoting it would not show that. */
function adviceOn(word: string): string | undefined {
  if (/^[-+]?\d*,\d+(e[-+]?\d+)?$/i.test(word)) {
    return 'That is a decimal comma: export with a decimal point (an English locale).';
  }
  const unseen = /[\p{Z}\p{Cf}]/u.exec(word)?.[0].codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  return unseen && `That holds the no-break space or invisible mark U+${unseen}: use plain spaces.`;
}

/**
 * Reads the words and numbers of a line-based format straight from its bytes, so a file may be larger than the longest
 * string. Takes any line ending, keywords in any case, `#` comments, and lines continued with a backslash.
 */
export class Scanner {
  offset = 0;

  /** Lines are continued also in comments and names, where `continuation` matches the text after the backslash. */
  constructor(
    readonly bytes: Uint8Array,
    private readonly continuation?: RegExp,
  ) {}

  /** Lines are counted only when a message needs one. */
  place(offset = this.offset): string {
    const { bytes } = this;
    let line = 1;
    for (let i = 0; i < offset; i++) {
      if (bytes[i] === Byte.LineFeed || (bytes[i] === Byte.Return && bytes[i + 1] !== Byte.LineFeed)) line++;
    }
    return `line ${line}`;
  }

  fail(cause: string, offset = this.offset): never {
    damaged(this.place(offset), cause);
  }

  /** Refuses the word at `offset`, or the lack of one. */
  expected(wanted: string, offset = this.offset): never {
    this.offset = offset;
    if (!this.hasWord()) {
      const atEnd = !this.nextWord();
      this.fail(`expected ${wanted}, but the ${atEnd ? `file ends. ${CUT_OFF}` : 'line ends.'}`, offset);
    }
    const word = this.word();
    const advice = adviceOn(word) ?? (this.offset === this.bytes.length ? CUT_OFF : '');
    this.fail(`expected ${wanted}, but got ${describe(word)}. ${advice}`.trim(), offset);
  }

  /** Moves to the next word on this line, if there is one. */
  hasWord(): boolean {
    for (;;) {
      while (isBlank(this.peek())) this.offset++;
      const byte = this.peek();
      if (byte !== Byte.Backslash || !isBreak(this.peek(1))) return !isBreak(byte) && byte !== Byte.Hash;
      this.offset += this.peek(1) === Byte.Return && this.peek(2) === Byte.LineFeed ? 3 : 2;
    }
  }

  /** Moves to the next word on any line. False at the end of the file. */
  nextWord(): boolean {
    while (!this.hasWord()) {
      this.skipLine();
      if (this.offset >= this.bytes.length) return false;
      this.offset++;
    }
    return true;
  }

  /** Stops at the line break. */
  skipLine(): void {
    for (;;) {
      while (!isBreak(this.peek())) this.offset++;
      if (this.bytes[this.offset - 1] !== Byte.Backslash) return;
      const found = this.continuation?.exec(opening(this.bytes.subarray(this.offset), 32));
      if (!found) return;
      this.offset += found[0].length;
    }
  }

  endLine(): void {
    if (this.hasWord()) this.expected('the end of the line');
  }

  /** Takes the next word if it is `keyword`, which is given in lower case. */
  take(keyword: string): boolean {
    for (let i = 0; i < keyword.length; i++) {
      const wanted = keyword.charCodeAt(i);
      const byte = this.peek(i);
      if (byte !== wanted && (byte | LOWER_CASE) !== wanted) return false;
    }
    if (!this.endsWord(keyword.length)) return false;
    this.offset += keyword.length;
    return true;
  }

  takeByte(byte: number): boolean {
    if (this.peek() !== byte) return false;
    this.offset++;
    return true;
  }

  skipWord(): void {
    if (!this.hasWord()) this.expected('a value');
    while (!this.endsWord()) this.offset++;
  }

  word(): string {
    this.hasWord();
    const start = this.offset;
    this.skipWord();
    return this.textFrom(start);
  }

  /** The rest of the line, up to any comment. `bolt # 2` holds none, and nor does `bolt \# A`. */
  name(): string {
    const start = this.offset;
    this.skipLine();
    const [line] = this.textFrom(start).split(/\s#(?!\s*\d)/, 1);
    const joined = line.replace(/ ?\\(\r\n?|\n) */g, ' ');
    return joined.replace(/(?<=\s)\\(?=\\*#(?!\s*\d))/g, '').trim();
  }

  /** A whole number at the very place, or NaN. What follows it is the caller's to check. */
  digits(): number {
    const sign = this.sign();
    if (!isDigit(this.peek())) return Number.NaN;
    let value = 0;
    while (isDigit(this.peek())) value = value * 10 + (this.bytes[this.offset++] - Byte.Zero);
    return sign * value;
  }

  /** The next word as a finite number, correctly rounded. With `mayBeNaN`, NaN for any spelling of NaN or infinity. */
  number(mayBeNaN = false): number {
    this.hasWord();
    const start = this.offset;
    const sign = this.sign();
    let mantissa = 0;
    let count = 0;
    let beforePoint = -1;
    for (let byte = this.peek(); isDigit(byte) || (byte === Byte.Point && beforePoint < 0); byte = this.peek()) {
      this.offset++;
      if (byte === Byte.Point) beforePoint = count;
      else {
        mantissa = mantissa * 10 + (byte - Byte.Zero);
        count++;
      }
    }
    let power = beforePoint < 0 ? 0 : beforePoint - count;
    if ((this.peek() | LOWER_CASE) === Byte.LowerE) {
      this.offset++;
      power += this.digits();
    }
    if (count === 0 || Number.isNaN(power) || !this.endsWord()) {
      this.offset = start;
      return mayBeNaN && NOT_FINITE.test(this.word()) ? Number.NaN : this.expected('a finite number', start);
    }
    // With both factors exact, one operation rounds correctly.
    if (mantissa <= Number.MAX_SAFE_INTEGER && Math.abs(power) < POWERS.length) {
      return sign * (power < 0 ? mantissa / POWERS[-power] : mantissa * POWERS[power]);
    }
    const value = Number(this.textFrom(start));
    if (!(Math.abs(value) <= LARGEST)) this.expected(`a number that is ${IN_RANGE}`, start);
    return value;
  }

  endsWord(ahead = 0): boolean {
    const byte = this.peek(ahead);
    if (byte === Byte.Backslash) return isBreak(this.peek(ahead + 1));
    // Old Windows programs write NaN as `1.#QNAN`, which must not pass for 1 and a comment.
    if (byte === Byte.Hash) return this.peek(ahead - 1) !== Byte.Point;
    return isBlank(byte) || isBreak(byte);
  }

  /** The end of the file reads as a line break. */
  private peek(ahead = 0): number {
    const at = this.offset + ahead;
    return at < this.bytes.length ? this.bytes[at] : Byte.LineFeed;
  }

  private sign(): number {
    if (this.takeByte(Byte.Minus)) return -1;
    this.takeByte(Byte.Plus);
    return 1;
  }

  private textFrom(start: number): string {
    checkLimit('bytes in a word or name', this.offset - start);
    const piece = this.bytes.subarray(start, this.offset);
    // A decoder is slow to call, and long numbers come through here by the million.
    let text = '';
    for (let i = 0; i < piece.length; i++) {
      if (piece[i] > 127) return decodeText(piece, true);
      text += String.fromCharCode(piece[i]);
    }
    return text;
  }
}
