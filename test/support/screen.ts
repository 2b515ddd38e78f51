import xterm from '@xterm/headless';

/** A real terminal emulator, read back as pixels. */
export class Screen {
  terminal;

  constructor(cols, rows, options = {}) {
    this.terminal = new xterm.Terminal({ cols, rows, allowProposedApi: true, convertEol: true, ...options });
  }

  write(bytes) {
    return new Promise((resolve) =>
      this.terminal.write(typeof bytes === 'string' ? bytes : Uint8Array.from(bytes), resolve),
    );
  }

  /** Two rows of pixels for each row of cells. A colour is 0xRRGGBB or a palette index; the default colour is -1. */
  pixels(rows = this.terminal.rows, firstRow = 0) {
    const { cols, buffer } = this.terminal;
    const pixels = new Int32Array(2 * cols * rows);
    for (let row = 0; row < rows; row++) {
      const line = buffer.active.getLine(firstRow + row);
      for (let x = 0; x < cols; x++) {
        const cell = line.getCell(x);
        pixels[2 * row * cols + x] = cell.getChars() === '▀' ? cell.getFgColor() : cell.getBgColor();
        pixels[(2 * row + 1) * cols + x] = cell.getChars() === '▄' ? cell.getFgColor() : cell.getBgColor();
      }
    }
    return pixels;
  }

  /** Row by row. */
  cells(rows = this.terminal.rows) {
    const { cols, buffer } = this.terminal;
    return Array.from({ length: cols * rows }, (_, at) => {
      const cell = buffer.active.getLine(Math.floor(at / cols)).getCell(at % cols);
      return { glyph: cell.getChars() || ' ', fore: cell.getFgColor(), back: cell.getBgColor() };
    });
  }

  lines() {
    const { active } = this.terminal.buffer;
    return Array.from({ length: active.length }, (_, row) => active.getLine(row).translateToString(true));
  }

  /** All that a program can leave behind. */
  state() {
    const { buffer, modes, _core: core } = this.terminal;
    const pen = core._inputHandler._curAttrData;
    return {
      screen: buffer.active.type,
      modes,
      mouseEncoding: core.coreMouseService.activeEncoding,
      isCursorHidden: core.coreService.isCursorHidden,
      pen: [pen.fg, pen.bg],
      isRegionWhole: core.buffer.scrollTop === 0 && core.buffer.scrollBottom === this.terminal.rows - 1,
      charset: core._charsetService.charset,
    };
  }
}

/** The largest difference in any channel of any pixel. A transparent pixel matches only another. */
export function worstError(actual, expected) {
  if (actual.length !== expected.length) return Infinity;
  let worst = 0;
  expected.forEach((color, at) => {
    if (color < 0 !== actual[at] < 0) worst = Infinity;
    for (const shift of [0, 8, 16]) {
      worst = Math.max(worst, Math.abs(((color >> shift) & 255) - ((actual[at] >> shift) & 255)));
    }
  });
  return worst;
}

export const framesOf = (text) => text.match(/\x1b\[\?2026h[^]*?\x1b\[\?2026l/g) ?? [];
