import { detectColor } from '../color-support.js';
import { wantsPixels, type ViewRequest } from '../view.js';
import { capabilitiesIn, isMultiplexed } from './environment.js';
import { isInTmux, throughTmux } from './tmux.js';

/** Whether choosing the display requires a query to the terminal. */
export function needsDisplayQuery(request: ViewRequest, env: NodeJS.ProcessEnv): boolean {
  const { graphics, size, hasLetters } = request;
  const color = request.color === 'auto' ? detectColor(env, { color: 'truecolor' }) : request.color;
  if (!wantsPixels(request) || hasLetters || color === 'none') return false;
  // On Windows a question drops any keys typed ahead, so only `auto` asks. Windows Terminal's cell is always 10×20.
  if (process.platform === 'win32' && graphics !== 'auto') return false;
  // The tmux server reports everything needed, except whether tmux was built with sixel.
  if (/^(tmux|screen)/.test(env.TERM ?? '') && isInTmux({}, env)) {
    const { hasKitty, hasSixel = false } = throughTmux({ hasSixel: true }, request);
    return hasSixel && (graphics === 'sixel' || (graphics === 'auto' && !hasKitty));
  }
  if (isMultiplexed(env)) return true;
  // A kitty image is scaled to its cells, so the cell's size matters only when a size in pixels is requested.
  if (graphics === 'kitty' || (graphics === 'auto' && capabilitiesIn(env).hasKitty)) return size !== undefined;
  return !hasOnlyText(env);
}

/** The Linux console, Terminal.app and the JetBrains editors' terminal. */
const hasOnlyText = ({ TERM, TERM_PROGRAM, TERMINAL_EMULATOR }: NodeJS.ProcessEnv): boolean =>
  TERM === 'linux' || TERM_PROGRAM === 'Apple_Terminal' || TERMINAL_EMULATOR === 'JetBrains-JediTerm';
