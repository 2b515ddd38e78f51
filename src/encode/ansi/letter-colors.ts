import { unpack, type ColorMode, type LetterColor } from '../../core/raster/index.js';
import { colorOf256, nearestOf256 } from './color-modes.js';

/** The SGR parameters for the nearest colour that `mode` has. `layer` is 38 for foreground or 48 for background. */
export function letterParameters(color: LetterColor | undefined, layer: number, mode: ColorMode): string {
  if (!color) return String(layer + 1);
  if ('rgb' in color && mode === 'truecolor') return `${layer};2;${unpack(color.rgb).join(';')}`;
  let index = 'rgb' in color ? nearestOf256()(color.rgb) : color.index;
  if (mode === '16' && index >= 16) index = brightHueOf(colorOf256(index));
  return index < 16 ? String(layer - 8 + (index < 8 ? index : 52 + index)) : `${layer};5;${index}`;
}

function brightHueOf(color: number): number {
  const channels = unpack(color);
  const max = Math.max(...channels);
  if (max < 64) return 0;
  return channels.reduce((index, value, bit) => index | (Number(value > max / 2) << bit), max > 191 ? 8 : 0);
}
