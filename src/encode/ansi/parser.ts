// A streaming tokenizer for terminal escape sequences, built on regular expressions. The syntax is that of ECMA-48.

const anyOf = (...patterns: (RegExp | string)[]): string =>
  `(?:${patterns.map((pattern) => (typeof pattern === 'string' ? pattern : pattern.source)).join('|')})`;

// In these patterns, an empty capture group marks an unterminated sequence.
const CSI_REST = /[ -?]*(?:[@-~]|())/.source;
const ESCAPE_REST = /[ -/]*(?:[0-~]|())/.source;
const TERMINATOR = /(?:\x07|\x1b\\|(?:\x1b$)?())/.source;
/** OSC, DCS, SOS, PM, APC, and GNU screen's title. */
const STRING_START = /\x1b[\]PX^_k]|[\x90\x98\x9d-\x9f]/;
const CONTROL = /[\0-\x07\x0e-\x1f\x7f-\x9f]/.source;

/** Each grammar is a pair of patterns: the characters that can start a sequence, and a whole sequence. */
const GRAMMARS = {
  /** What a program prints, by ECMA-48. It may be UTF-8 read as Latin-1, so 0x80 to 0x9f are not controls. */
  output: [
    '\x1b',
    anyOf(`\x1b\\[${CSI_REST}`, /\x1b[\]PX^_k][^\x07\x18\x1a\x1b]*/.source + TERMINATOR, `\x1b${ESCAPE_REST}`),
  ],
  /** Decoded output, with C1 controls too. Each control character but BS, HT, LF, VT, FF and CR is a sequence. */
  outputWithControls: [
    CONTROL,
    anyOf(
      anyOf(/\x1b\[|\x9b/) + CSI_REST,
      `${anyOf(STRING_START)}[^\x07\x18\x1a\x1b\x9c]*${anyOf(/\x9c/, TERMINATOR)}`,
      `\x1b${ESCAPE_REST}`,
      CONTROL,
    ),
  ],
  /** What a terminal sends, as Latin-1. */
  input: [
    '\x1b',
    anyOf(
      /\x1b\[M(?:[^]{3}|[^]*())/, // an X10 mouse report
      `\x1b\\[[ -?]${CSI_REST}`,
      /\x1b?\x1b\[[A-Za-d]|\x1bO[@-~]/,
      /\x1b(?:P[01>]|\]\d|_G)[ -~]*/.source + TERMINATOR, // only answers: before another byte, ESC P is Alt-P
      /\x1b[[OP\]_]?$()/,
      /\x1b[^\x03\x1b]?/, // Alt and a key, or Esc
    ),
  ],
};
const STRING_END = /[\x07\x18\x1a\x1b\x9c]/;
const MAX_SEQUENCE_LENGTH = 256;

interface ParserOptions {
  /** The maximum length to buffer of an unfinished control string, such as an image. */
  maxStringLength?: number;
  /** Sequences to leave in the text, which saves a callback each. Tested after the ESC, and must not match a space. */
  skip?: RegExp;
}

/**
 * Splits a stream into text and escape sequences, regardless of chunk boundaries. Every character is emitted once and
 * in order. A sequence that is too long to buffer is emitted in fragments, and only the first has its introducer.
 */
export class EscapeSequenceParser {
  private readonly start: RegExp;
  private readonly sequence: RegExp;
  private readonly maxStringLength: number;
  private buffered = '';
  /** Replaces the fragments already emitted, so that the rest of the sequence is parsed as their continuation. */
  private introducer = '';
  private isInLongString = false;

  constructor(grammar: keyof typeof GRAMMARS, { maxStringLength = MAX_SEQUENCE_LENGTH, skip }: ParserOptions = {}) {
    const [start, sequence] = GRAMMARS[grammar];
    this.start = new RegExp(skip ? `${start}(?!(?<=\x1b)(?:${skip.source}))` : start, 'g');
    this.sequence = new RegExp(sequence, 'y');
    this.maxStringLength = maxStringLength;
  }

  /** The start of an unterminated sequence, or an empty string. */
  get pending(): string {
    return this.introducer + this.buffered;
  }

  /** `isComplete` is false if the sequence was interrupted, or if more fragments of it follow. */
  parse(chunk: string, onText: (text: string) => void, onSequence: (sequence: string, isComplete: boolean) => void) {
    // Scanning an image again for each of its chunks would take quadratic time.
    if (this.isInLongString && this.buffered.length <= this.maxStringLength && !STRING_END.test(chunk)) {
      this.buffered += chunk;
      return;
    }
    const { start, sequence: pattern } = this;
    let at = this.introducer.length;
    const text = this.pending + chunk;
    this.flush();
    for (start.lastIndex = 0; start.test(text); at = start.lastIndex = pattern.lastIndex) {
      pattern.lastIndex = start.lastIndex - 1;
      const match = pattern.exec(text)!;
      if (match.index > at) onText(text.slice(at, match.index));
      const sequence = match.index < at ? match[0].slice(at) : match[0];
      const isComplete = !match.includes('');
      const ready = !isComplete && pattern.lastIndex === text.length ? this.buffer(match[0], sequence) : sequence;
      if (ready) onSequence(ready, isComplete);
    }
    if (at < text.length) onText(text.slice(at));
  }

  /** Stops waiting for the end of a sequence, and returns what was buffered of it. */
  flush(): string {
    const { buffered } = this;
    this.buffered = this.introducer = '';
    this.isInLongString = false;
    return buffered;
  }

  /** Buffers an unfinished sequence, whose `unsent` part has not been emitted. Returns what is too long to buffer. */
  private buffer(whole: string, unsent: string): string {
    const isString = STRING_START.test(whole.slice(0, 2));
    const halfTerminator = whole.endsWith('\x1b') ? '\x1b' : '';
    if (whole === unsent && whole.length <= (isString ? this.maxStringLength : MAX_SEQUENCE_LENGTH)) {
      this.buffered = whole;
      this.isInLongString = whole.length > MAX_SEQUENCE_LENGTH && !halfTerminator;
      return '';
    }
    // A space continues any kind of sequence, and keeps `skip` from matching.
    this.introducer = `${whole.slice(0, 3)} `;
    this.buffered = halfTerminator;
    return unsent.slice(0, unsent.length - halfTerminator.length);
  }
}
