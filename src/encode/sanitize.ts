import { ERASE_SCREEN, RESET_COLORS, moveTo } from './ansi/sequences.js';

const STRING = /(?:\x1b[\]PX^_k]|[\x90\x98\x9d-\x9f])[^\x07\x1b\x9c\x18\x1a]*/.source;
const STRING_END = /[\x07\x1b\x9c\x18\x1a]/;
const SEQUENCE = /(?:\x1b\[|\x9b)[ -?]*/.source;

/** A control sequence; a string, such as a title, up to its end; a short escape; or a single control character. */
const CONTROL = new RegExp(
  `${SEQUENCE}[@-~]?|${STRING}(?:[\x07\x9c]|\x1b\\\\|\x1b$)?|\x1b[ -/]*[0-~]?|[\0-\x07\x0e-\x1f\x7f-\x9f]`,
  'g',
);
const UNFINISHED = new RegExp(`^(?:${SEQUENCE}|(${STRING})\x1b?|\x1b[ -/]*)$`);
/** What is longer will be dropped anyway, so only its start is kept. */
const LONGEST = { sequence: 128, string: 1 << 26 };

/** Moving, erasing, inserting, deleting and scrolling. `CSI 3 J` would erase the scrollback. */
const EDITS =
  /^\x1b(?:\[(?:[\d;]{0,24}[@A-IL-MPXZ`adef]|\d{0,4}[STb]|\??0?[012]?[JK]|[su]|\d{0,4};\d{0,4}s)|[78DEM]|#[3-68])$/;
const COLORS = /^\x1b\[[\d;:]{0,80}m$/;
const SIXEL = /^\x1bP[\d;]{0,20}q[ -~\r\n]*\x1b\\$/;
const KITTY = /^\x1b_G((?:[a-zA-Z]=-?\w{1,10},?){0,32})(;[\w+/=]*)?\x1b\\$/;

/** Settings of the screen: how a sequence that changes one looks, and the one that is usual. */
const SETTINGS: [RegExp, string][] = [
  [/^\x1b\[4[hl]$/, '\x1b[4l'], // inserting
  [/^\x1b\[\d? q$/, '\x1b[0 q'], // the cursor's shape
  [/^\x1b\([0AB]$/, '\x1b(B'], // line drawing, in three parts
  [/^\x1b\)[0AB]$/, '\x1b)B'],
  [/^[\x0e\x0f]$/, '\x0f'],
];
/** The private modes that change only the screen, each with its usual state. */
const MODES: Partial<Record<string, string>> = { 5: 'l', 6: 'l', 7: 'h', 12: 'l', 25: 'h', 69: 'l', 2026: 'l' };
const OTHER_SCREEN = ['47', '1047', '1049'];
/** Setting the region moves the cursor. */
const WHOLE_REGION = '\x1b7\x1b[r\x1b8';
const CLEAR = ERASE_SCREEN + moveTo(0, 0);

/**
 * Lets through only what changes the screen, so that a file cannot set the title or the clipboard, name a file, or make
 * the terminal answer. It keeps track of what it must undo.
 */
export class Sanitizer {
  hasImages = false;
  /** A sequence that the last piece ended in the middle of. */
  private held = '';
  private isInString = false;
  private readonly undos = new Set<string>();

  /** On the alternate screen there is no other to switch to. */
  constructor(private readonly isOnAlternateScreen = false) {}

  clean(piece: string): string {
    // An image comes in many pieces, and is only looked at when it is whole.
    if (this.isInString && !STRING_END.test(piece)) {
      this.held = this.held.length < LONGEST.string ? this.held + piece : '\x1bX';
      return '';
    }
    const text = this.held + piece;
    this.held = '';
    this.isInString = false;
    return text.replace(CONTROL, (sequence, at: number) => {
      const unfinished = at + sequence.length === text.length && UNFINISHED.exec(sequence);
      if (!unfinished) return this.pass(sequence);
      this.held = unfinished[1] ? sequence : sequence.slice(0, LONGEST.sequence);
      this.isInString = unfinished[1] === sequence;
      return '';
    });
  }

  /** Notes the settings of text that was cleaned before and is to be shown again. */
  replay(cleaned: string): string {
    return cleaned.replace(CONTROL, (sequence) => this.pass(sequence));
  }

  /** The sequences that take back every setting that is still changed. */
  undo(): string {
    const { undos } = this;
    // The region goes first, since restoring the cursor also brings back the settings that it was saved with.
    const text = (undos.delete(WHOLE_REGION) ? WHOLE_REGION : '') + [...undos].join('');
    undos.clear();
    return text;
  }

  private pass(sequence: string): string {
    if (COLORS.test(sequence)) return this.set(sequence, RESET_COLORS, /^\x1b\[0*m$/.test(sequence));
    if (EDITS.test(sequence)) return sequence;
    if (/^\x1b\[\d{0,4}(;\d{0,4})?r$/.test(sequence)) return this.set(sequence, WHOLE_REGION, sequence === '\x1b[r');
    if (sequence === '\x1bc') return this.undo() + CLEAR;
    const [, numbers, state] = /^\x1b\[\?([\d;]{1,40})([hl])$/.exec(sequence) ?? [];
    if (numbers) return numbers.replace(/(\d*);?/g, (_, number: string) => this.setMode(number, state));
    const [, usual] = SETTINGS.find(([pattern]) => pattern.test(sequence)) ?? [];
    if (usual) return this.set(sequence, usual, sequence === usual);
    const image = SIXEL.test(sequence) ? sequence : inlineKitty(sequence);
    this.hasImages ||= image !== '';
    return image;
  }

  private setMode(number: string, state: string): string {
    const isSwitch = OTHER_SCREEN.includes(number);
    if (isSwitch && this.isOnAlternateScreen) return CLEAR;
    const usual = isSwitch ? 'l' : MODES[number];
    return usual ? this.set(`\x1b[?${number}${state}`, `\x1b[?${number}${usual}`, state === usual) : '';
  }

  private set(sequence: string, undo: string, isUsual: boolean): string {
    if (isUsual) this.undos.delete(undo);
    else this.undos.add(undo);
    return sequence;
  }
}

/** A kitty command that carries its own data, told not to answer; or nothing. */
function inlineKitty(sequence: string): string {
  const [, keys, data = ''] = KITTY.exec(sequence) ?? [];
  if (keys === undefined) return '';
  const pairs = keys.split(',').filter((pair) => pair !== '' && !pair.startsWith('q='));
  const isInline = pairs.every((pair) => /^(a=[tTpd]|t=d|[^at]=-?\w+)$/.test(pair));
  return isInline ? `\x1b_G${[...pairs, 'q=2'].join()}${data}\x1b\\` : '';
}
