import type { ColorMode } from '../core/color.js';
import { clamp, type Size } from '../core/math.js';
import { blocks } from '../encode/displays/blocks.js';
import type { Display, Fidelity, Layout } from '../encode/displays/display.js';
import { detectColor } from './color-support.js';
import { terminalCells } from './terminal/size.js';

/** What the user and the subject ask of a picture. */
export interface ViewRequest {
  /** A live picture fills the terminal, a printed one leaves a row for the prompt, and a file has `fileCells`. */
  place: 'live' | 'printed' | 'file';
  color: ColorMode | 'auto';
  tolerance?: number;
  /** A side is undefined where the user leaves it open. */
  cells: Partial<Size>;
  fileCells: Size;
  /** How many of these pixels the subject covers. The open sides shrink to that, unless the picture is live. */
  extentIn?: (room: Size) => Size;
}

/** How frames are shown. */
export interface View extends Fidelity {
  display: Display;
  layout: Layout;
}

/** The view that suits a request just now. A live picture gets a new one when its terminal changes. */
export function viewFor(request: ViewRequest): View {
  const { place, tolerance } = request;
  const color = request.color === 'auto' ? detectColor(process.env, place !== 'file') : request.color;
  return { display: blocks, color, tolerance, layout: layOut(request, blocks) };
}

function layOut({ place, cells: asked, fileCells, extentIn }: ViewRequest, display: Display): Layout {
  const terminal = place === 'file' ? undefined : terminalCells();
  const promptRows = place === 'printed' && extentIn ? 1 : 0;
  const open = terminal ? { ...terminal, height: Math.max(1, terminal.height - promptRows) } : fileCells;
  const room = eachSide((side) => Math.min(asked[side] ?? open[side], terminal?.[side] ?? Infinity));
  const pixelsPerCell = display.pixelsPerCell();
  const pixelsIn = (cells: Size) => eachSide((side) => cells[side] * pixelsPerCell[side]);

  const extent = place === 'live' ? undefined : extentIn?.(pixelsIn(room));
  const cells = eachSide((side) =>
    extent && !asked[side] ? clamp(Math.ceil(extent[side] / pixelsPerCell[side] - 1e-9), 1, room[side]) : room[side],
  );
  const around = place === 'live' ? terminal! : cells;
  const corner = { column: (around.width - cells.width) >> 1, row: around.height - cells.height };
  return { ...corner, cells, pixels: pixelsIn(cells), pixelsPerCell };
}

const eachSide = (length: (side: keyof Size) => number): Size => ({ width: length('width'), height: length('height') });
