import { clearScreen } from 'ansi-escapes';
import { EscapeSequenceParser } from './ansi/parser.js';
import {
  ALTERNATE_SCREEN_MODES,
  ERASE_AND_HOME,
  RESET_COLORS,
  RESET_SCROLL_REGION,
  keepingCursor,
} from './ansi/sequences.js';

const MAX_IMAGE_LENGTH = 1 << 26;
/** The commonest sequences, which need no check: cursor moves, and SGR other than a reset. */
const HARMLESS = /\[(?:(?!0*m)[\d;:]{1,80}m|[\d;]{0,24}[A-H])/;
const SGR = /\x1b\[[\d;:]+m/;

/** Moving, erasing, inserting, deleting and scrolling. `CSI 3 J` would erase the scrollback. */
const EDITS =
  /^\x1b(?:\[(?:[\d;]{0,24}[@A-IL-MPXZ`adef]|\d{0,4}[STb]|\??0?[012]?[JK]|[su]|\d{0,4};\d{0,4}s)|[78DEM]|#[3-68])$/;
const SIXEL = /^\x1bP[\d;]{0,20}q[ -~\r\n]*\x1b\\$/;
const KITTY = /^\x1b_G((?:[a-zA-Z]=-?\w{1,10},?){0,32})(;[\w+/=]*)?\x1b\\$/;

/** Settings of the screen: a pattern for the sequences that change one, and the sequence that restores its default. */
const SETTINGS: [RegExp, string][] = [
  [/^\x1b\[4[hl]$/, '\x1b[4l'], // insert mode
  [/^\x1b\[\d? q$/, '\x1b[0 q'], // the cursor's shape
  [/^\x1b\([0AB]$/, '\x1b(B'], // the G0 and G1 character sets, and the shift between them
  [/^\x1b\)[0AB]$/, '\x1b)B'],
  [/^[\x0e\x0f]$/, '\x0f'],
];
/** The private modes that change only the screen, each with its default. */
const MODES: Partial<Record<string, string>> = { 5: 'l', 6: 'l', 7: 'h', 12: 'l', 25: 'h', 69: 'l', 2026: 'l' };
/** Setting the region moves the cursor. */
const WHOLE_REGION = keepingCursor(RESET_SCROLL_REGION);

const newParser = () =>
  new EscapeSequenceParser('outputWithControls', { maxStringLength: MAX_IMAGE_LENGTH, skip: HARMLESS });

/**
 * Passes only sequences that change the screen, so that a file cannot set the title or the clipboard, name a file, or
 * make the terminal reply. It records which settings have changed, so that `undo` can restore them.
 */
export class Sanitizer {
  hasImages = false;
  private readonly parser = newParser();
  private readonly undos = new Set<string>();

  /** If playback is already on the alternate screen, a switch of screens is replaced by an erase. */
  constructor(private readonly isOnAlternateScreen = false) {}

  clean(chunk: string, parser = this.parser): string {
    let cleaned = '';
    const keep = (text: string) =>
      (cleaned += text.includes('\x1b') && SGR.test(text) ? this.set(text, RESET_COLORS, false) : text);
    parser.parse(chunk, keep, (sequence) => (cleaned += this.pass(sequence)));
    return cleaned;
  }

  /** Records the settings changed by text that was cleaned earlier and is being shown again. */
  replay(cleaned: string): string {
    return this.clean(cleaned, newParser());
  }

  /** Returns the sequences that restore every changed setting to its default. */
  undo(): string {
    const { undos } = this;
    // Reset the scroll region first, since that restores the cursor, and with it the settings that were saved.
    const text = (undos.delete(WHOLE_REGION) ? WHOLE_REGION : '') + [...undos].join('');
    undos.clear();
    return text;
  }

  private pass(sequence: string): string {
    if (/^\x1b\[0{0,80}m$/.test(sequence)) return this.set(sequence, RESET_COLORS, true);
    if (EDITS.test(sequence)) return sequence;
    if (/^\x1b\[\d{0,4}(;\d{0,4})?r$/.test(sequence)) {
      return this.set(sequence, WHOLE_REGION, sequence === RESET_SCROLL_REGION);
    }
    if (sequence === clearScreen) return this.undo() + ERASE_AND_HOME;
    const [, numbers, state] = /^\x1b\[\?([\d;]{1,40})([hl])$/.exec(sequence) ?? [];
    if (numbers) return numbers.split(';').reduce((passed, number) => passed + this.setMode(number, state), '');
    const [, initial] = SETTINGS.find(([pattern]) => pattern.test(sequence)) ?? [];
    if (initial) return this.set(sequence, initial, sequence === initial);
    const image = SIXEL.test(sequence) ? sequence : inlineKitty(sequence);
    this.hasImages ||= image !== '';
    return image;
  }

  private setMode(number: string, state: string): string {
    const isSwitch = ALTERNATE_SCREEN_MODES.includes(number);
    if (isSwitch && this.isOnAlternateScreen) return ERASE_AND_HOME;
    const initial = isSwitch ? 'l' : MODES[number];
    return initial ? this.set(`\x1b[?${number}${state}`, `\x1b[?${number}${initial}`, state === initial) : '';
  }

  private set(sequence: string, undo: string, isInitial: boolean): string {
    if (isInitial) this.undos.delete(undo);
    else this.undos.add(undo);
    return sequence;
  }
}

/** Returns a kitty command with replies turned off, or '' unless it only sends inline data, places or deletes. */
function inlineKitty(sequence: string): string {
  const [, keys, data = ''] = KITTY.exec(sequence) ?? [];
  if (keys === undefined) return '';
  const pairs = keys.split(',').filter((pair) => pair !== '' && !pair.startsWith('q='));
  const isInline = pairs.every((pair) => /^(a=[tTpd]|t=d|[^at]=-?\w+)$/.test(pair));
  return isInline ? `\x1b_G${[...pairs, 'q=2'].join()}${data}\x1b\\` : '';
}
