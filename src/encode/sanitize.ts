/** Colour, cursor movement and erasing, and the marks around a frame. `CSI 3 J` would erase the scrollback. */
const HARMLESS = /^\x1b(?:\[(?:[\d;:]{0,80}m|[\d;]{0,24}[A-HKXdf`]|0?[012]?J|[su]|\?2026[hl])|[78])$/;

/** A control sequence; a string, such as a title, up to its end; a short escape; or a single control character. */
const CONTROL = new RegExp(
  [
    /(?:\x1b\[|\x9b)[ -?]*[@-~]?/,
    /(?:\x1b[\]PX^_k]|[\x90\x98\x9d-\x9f])[^\x07\x1b\x9c\x18\x1a]*[\x07\x9c]?/,
    /\x1b[ -/]*[0-~]?/,
    /[\0-\x07\x0b\x0c\x0e-\x1f\x7f-\x9f]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

const UNFINISHED = /^(?:(?:\x1b\[|\x9b)[ -?]*|(?:\x1b[\]PX^_k]|[\x90\x98\x9d-\x9f])[^\x07\x9c]*|\x1b[ -/]*)$/;
/** More than any harmless sequence has. The rest of a longer one can be forgotten, since it will be dropped anyway. */
const LONGEST_KEPT = 128;

/** Lets through only what draws, so that a file cannot set the title or the clipboard, or make the terminal answer. */
export class Sanitizer {
  /** A sequence that the last piece ended in the middle of. */
  private held = '';

  clean(piece: string): string {
    const text = this.held + piece;
    this.held = '';
    return text.replace(CONTROL, (sequence, at: number) => {
      if (HARMLESS.test(sequence)) return sequence;
      if (at + sequence.length === text.length && UNFINISHED.test(sequence)) {
        this.held = sequence.slice(0, LONGEST_KEPT);
      }
      return '';
    });
  }
}
