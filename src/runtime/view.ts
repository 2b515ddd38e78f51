import type { Size } from '../core/geometry/index.js';
import { clamp } from '../core/math.js';
import type { ColorMode } from '../core/raster/index.js';
import { cellOf, type Capabilities, type ColorOptions, type Display, type Layout } from '../encode/displays/display.js';
import { DISPLAYS, finestDisplayOn, type DisplayName } from '../encode/displays/index.js';
import { kittyInTmux } from '../encode/displays/kitty-in-tmux.js';
import type { Lettering, Stage } from '../scenes/scene.js';
import { detectColor } from './color-support.js';
import { terminalCells } from './terminal/device.js';
import { isInTmux, throughTmux } from './terminal/tmux.js';

/** What the user and the subject ask of a picture. */
export interface ViewRequest {
  /** `live` fills the terminal, `inline` and `printed` leave a row for the prompt, and the rest use `fileCells`. */
  place: 'live' | 'inline' | 'printed' | 'file' | 'image';
  /** The maximum height of an inline picture, unless the user gives a height. */
  inlineRows?: number;
  /** Whether its frames have characters, which only a display made of text can show. */
  hasLetters?: boolean;
  /** Whether the terminal's own background shows through. */
  isTransparent?: boolean;
  /** Whether it has dark tints, which 256 colours can only show by mixing. */
  hasDarkTints?: boolean;
  color: ColorMode | 'auto';
  graphics?: DisplayName | 'auto';
  tolerance?: number;
  /** The size that the user asked for. A side that was not given is undefined. */
  cells: Partial<Size>;
  /** In pixels, in place of `cells`. */
  size?: Size;
  fileCells: Size;
  /** The size in pixels that the subject covers in `room`. Sides not given shrink to it, unless `place` is `live`. */
  extentIn?: (room: Size, lettering: Lettering) => Size;
  /** The maximum pixel count for a display that can be scaled. */
  maxPixels?: number;
}

/** How frames are shown. */
export interface View extends ColorOptions {
  graphics: DisplayName;
  display: Display;
  layout: Layout;
  terminal: Capabilities;
  showsLetters: boolean;
  hasUnknownBackground: boolean | undefined;
  /** Why the requested display is not the one in use. */
  obstacle: string | undefined;
}

const MAX_PIXELS = { live: 500_000, other: 8_000_000 };
/** More than any screen shows, though a Windows console reports 9,001 rows. */
const MAX_TERMINAL_CELLS = { width: 1000, height: 400 };

export const isLive = (place: ViewRequest['place']): boolean => place === 'live' || place === 'inline';

/** Chooses the view for a request and the terminal's current state. A live picture calls it again on a change. */
export function viewFor(request: ViewRequest, answered: Capabilities = {}): View {
  const { place, tolerance } = request;
  const isOnTerminal = place !== 'file' && place !== 'image';
  // A key can change the display of a live picture.
  const mayShowPixels = !request.hasLetters && (isLive(place) || wantsPixels(request));
  const asksTmux = isOnTerminal && mayShowPixels && isInTmux(answered, process.env);
  const terminal = asksTmux ? throughTmux(answered, request) : answered;
  const color =
    request.color === 'auto' ? detectColor(process.env, isOnTerminal ? terminal : undefined) : request.color;
  const chosen = request.graphics === 'auto' ? finestDisplayOn(terminal) : request.graphics;
  const obstacle = chosen && obstacleTo(chosen, request, terminal, color);
  const fallback = color === 'none' || DISPLAYS.blocks.worksOn(terminal) ? 'blocks' : 'cells';
  const graphics = chosen && !obstacle ? chosen : fallback;
  const display = graphics === 'kitty' && terminal.isTmux ? kittyInTmux : DISPLAYS[graphics];
  const layout = layOut(request, display, terminal, isOnTerminal ? terminalCells() : undefined);
  const showsLetters = lettersShow(request, display);
  const hasUnknownBackground =
    isOnTerminal && color !== 'none' && request.isTransparent && terminal.background === undefined;
  return {
    graphics,
    display,
    layout,
    terminal,
    tolerance,
    showsLetters,
    obstacle,
    color: display.hasPixels ? 'truecolor' : color,
    hasUnknownBackground,
    // Alpha is needed only if the background is unknown. Otherwise edges are blended into the background.
    hasAlpha: hasUnknownBackground && display.showsAlpha && (display.hasPixels ?? color !== '16'),
    mixesColors: request.hasDarkTints && color === '256' && !display.hasPixels && graphics !== 'cells',
  };
}

export const wantsPixels = ({ graphics = 'blocks' }: ViewRequest): boolean =>
  graphics === 'auto' || DISPLAYS[graphics].hasPixels === true;

const lettersShow = ({ place }: ViewRequest, { hasPixels }: Display): boolean => place !== 'image' && !hasPixels;

function obstacleTo(name: DisplayName, { hasLetters }: ViewRequest, terminal: Capabilities, color: ColorMode) {
  if (color === 'none' && name !== 'blocks') return 'colour is off';
  if (hasLetters && DISPLAYS[name].hasPixels) return 'a --banner is text; --mask burns its shape';
  return terminal.tmuxObstacles?.[name];
}

function layOut(request: ViewRequest, display: Display, terminal: Capabilities, screen: Size | undefined): Layout {
  const { place, size, extentIn, maxPixels = MAX_PIXELS[isLive(place) ? 'live' : 'other'] } = request;
  const fullCell = display.hasPixels ? cellOf(terminal) : display.pixelsPerCell(request.fileCells, terminal, Infinity);
  const sizeCell = place === 'image' ? fullCell : cellOf(terminal);
  const asked = size ? eachSide((side) => Math.ceil(size[side] / sizeCell[side])) : request.cells;

  const usable = screen && (display.roomIn?.(screen) ?? screen);
  const maxCells = eachSide((side) => (usable ? Math.min(usable[side], MAX_TERMINAL_CELLS[side]) : Infinity));
  const promptRows = place === 'inline' || (place === 'printed' && (extentIn || display.hasPixels)) ? 1 : 0;
  const defaultCells = screen
    ? { ...screen, height: clamp(screen.height - promptRows, 1, request.inlineRows ?? Infinity) }
    : request.fileCells;
  const room = eachSide((side) => Math.min(asked[side] ?? defaultCells[side], maxCells[side]));
  const extent =
    place === 'live'
      ? undefined
      : extentIn?.(
          eachSide((side) => room[side] * fullCell[side]),
          { cell: fullCell, showsLetters: lettersShow(request, display) },
        );
  const cells = eachSide((side) =>
    extent && !asked[side] ? clamp(Math.ceil(extent[side] / fullCell[side] - 1e-9), 1, room[side]) : room[side],
  );

  const isExact = size !== undefined && (place === 'image' || display.hasPixels);
  const pixelsPerCell = isExact ? fullCell : display.pixelsPerCell(cells, terminal, maxPixels);
  const pixels = eachSide((side) =>
    clamp(Math.floor(cells[side] * pixelsPerCell[side] + 1e-9), 1, isExact ? size[side] : Infinity),
  );
  const around = place === 'live' ? usable! : cells;
  // tmux 3.5's server dies if a pane narrows past the column at which a sixel image is arriving.
  const staysLeft = terminal.isTmux === true && display === DISPLAYS.sixel;
  const corner = { column: staysLeft ? 0 : (around.width - cells.width) >> 1, row: around.height - cells.height };
  return { ...corner, cells, pixels, pixelsPerCell, isExact };
}

const eachSide = (length: (side: keyof Size) => number): Size => ({ width: length('width'), height: length('height') });

export const stageOf = ({
  layout,
  color,
  terminal,
  graphics,
  showsLetters,
  hasAlpha,
  hasUnknownBackground,
  mixesColors,
}: View): Stage => ({
  ...layout.pixels,
  color: mixesColors ? 'truecolor' : color,
  hasAlpha,
  hasUnknownBackground,
  cell: layout.pixelsPerCell,
  showsLetters,
  behind: terminal.background,
  hasTallPixels: color === 'none' || graphics === 'cells',
});
