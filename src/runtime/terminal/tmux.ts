import type { Capabilities } from '../../encode/displays/display.js';
import { supportsTransientImages } from '../../encode/displays/kitty.js';
import { XTERM_SIXEL_LIMIT } from './cell-probe.js';
import { terminalCells } from './device.js';

const TIMEOUT_MS = 1000;
const PANE = '#{allow-passthrough}\t#{window_active}';
const CLIENT =
  '#{client_termfeatures}\t#{client_termtype}\t#{client_utf8}\t#{client_cell_width}\t#{client_cell_height}';
/** The terminals that show kitty images over Unicode placeholders. */
const HAS_PLACEHOLDERS = /^(kitty\((?!0\.(1\d|2[0-7])\.)|ghostty)/i;

/** The reported name takes priority, since a terminal that was started from tmux inherits `TMUX`. */
export const isInTmux = ({ name }: Capabilities, { TMUX, TERM = '' }: NodeJS.ProcessEnv): boolean =>
  name?.startsWith('tmux') ?? (Boolean(TMUX) || TERM.startsWith('tmux'));

/** tmux's answers describe only tmux. This limits them to the image protocols that every attached client supports. */
export function throughTmux(tmux: Capabilities, { isTransparent = false }): Capabilities {
  const [[passthrough, isActive] = [], ...rows] = queryServer();
  const clients = rows.map(([features, name, utf8, width, height]) => ({
    isXterm: name.startsWith('XTerm'),
    hasSixel: features.split(',').includes('sixel') && Number(width) > 0,
    isUtf8: utf8 === '1',
    hasPlaceholders: HAS_PLACEHOLDERS.test(name),
    hasTransientImages: supportsTransientImages(name),
    cell: { width: Number(width), height: Number(height) },
  }));
  const allHave = (feature: keyof (typeof clients)[number]) => clients.every((client) => client[feature]);
  // In tmux a sixel image must start in the first column (see `layOut`), so it cannot be split into tiles across.
  const isTooWide = clients.some(
    ({ isXterm, cell }) => isXterm && cell.width * terminalCells().width > XTERM_SIXEL_LIMIT,
  );
  const firstObstacle = (...obstacles: [applies: boolean, reason: string][]) =>
    clients.length === 0
      ? 'tmux is detached or out of reach, as behind ssh'
      : obstacles.find(([applies]) => applies)?.[1];
  const kitty = firstObstacle(
    [!allHave('hasPlaceholders'), 'in tmux it needs kitty 0.28 or later, or Ghostty'],
    [!allHave('isUtf8'), 'tmux is not in UTF-8; attach with tmux -u'],
    // tmux 3.3 prints `on` as 1. Only `all` allows passthrough from a hidden window.
    [!['all', 'on', '1'].includes(passthrough), 'tmux needs set -g allow-passthrough on'],
    [passthrough !== 'all' && isActive !== '1', 'tmux passes on no images from a hidden window'],
  );
  const sixel = firstObstacle(
    [!allHave('hasSixel') || tmux.hasSixel === false, 'both tmux (3.4 or later) and its terminal need it'],
    // tmux paints clear sixel pixels black, and a picture that is erased before each frame hardly shows.
    [isTransparent, 'in tmux it needs an opaque --background'],
    [isTooWide, `the tmux pane is over xterm's ${XTERM_SIXEL_LIMIT} pixels across`],
    [tmux.hasSixel === undefined, 'tmux could not be asked whether it has sixel'],
  );
  return {
    ...tmux,
    isTmux: true,
    tmuxObstacles: { kitty, sixel },
    hasSixel: !sixel,
    hasKitty: !kitty,
    hasTransientImages: !kitty && allHave('hasTransientImages'),
    cell: tmux.cell ?? clients.find(({ cell }) => cell.width > 0 && cell.height > 0)?.cell,
    // tmux does not forward the query for the largest sixel image.
    maxSixelSize: clients.some(({ isXterm }) => isXterm)
      ? { width: XTERM_SIXEL_LIMIT, height: XTERM_SIXEL_LIMIT }
      : undefined,
  };
}

/** One row of fields for this pane, then one per client. Empty if the server is unreachable, as behind ssh. */
function queryServer(): string[][] {
  const pane = process.env.TMUX_PANE;
  if (!pane) return [];
  // Without -u, tmux replaces the tabs where the locale is not UTF-8.
  const args = ['-u', 'display-message', '-p', '-t', pane, PANE, ';', 'list-clients', '-t', pane, '-F', CLIENT];
  const { status, stdout } = process
    .getBuiltinModule('node:child_process')
    .spawnSync('tmux', args, { encoding: 'utf8', timeout: TIMEOUT_MS, killSignal: 'SIGKILL' });
  const lines = status === 0 ? stdout.split('\n').slice(0, -1) : [];
  return lines.map((line) => line.split('\t'));
}
