import { mix, smoothstep } from '../../math.js';
import { blend, edgeCoverage, shaded, valueNoise } from '../../raster/index.js';
import { bricks, masonryAt, timberAt } from '../masonry.js';
import type { RoomFor } from '../room.js';
import { SceneLayout } from './layout.js';

/** Each candle's centre x, radius, height and wax colour. */
const CANDLES = [
  [-0.44, 0.05, 0.17, 0xe8cfa0],
  [-0.23, 0.042, 0.34, 0xf0dcb4],
  [0.0, 0.066, 0.44, 0xf0d8a8],
  [0.24, 0.058, 0.25, 0xc8402c],
  [0.45, 0.04, 0.13, 0xf0dcb4],
];
const WICK = 0.03;

export const candles: RoomFor = (size) => {
  const layout = new SceneLayout(size, 1.2, 0.14);
  const { sketch, unit, origin } = layout;
  const { pixel } = sketch;
  const [wall, light] = [bricks(0.075 * unit, [0x8c7460, 0xb09478], 0x5c4e44), layout.pixelOf(0, 0.4)];
  for (const [middle, radius, height, wax] of CANDLES) {
    sketch.burn([middle - 0.013, height + WICK + 0.006, middle + 0.013, height + WICK + 0.006], 0.012);
    sketch.paint([middle - radius - 0.02, -0.05, middle + radius + 0.02, height + 0.05], (x, y) => {
      const across = (x - middle) / radius;
      const bulge = Math.sqrt(Math.max(0, 1 - across * across));
      const top = height - 0.008 * bulge + 0.012 * (valueNoise(3 * across, 9 * middle) - 0.5);
      const drip = smoothstep(0, 0.006, y - top + 0.5 * height * valueNoise(3.5 * across + 9, 31 * middle) ** 3);
      // Wax is translucent, so it glows just below the flame.
      const glow = Math.exp((y - top) / 0.085);
      const color = shaded(
        blend(wax, 0xff9040, 0.42 - 0.14 * glow),
        (0.17 + 0.3 * bulge * mix(0.6, 1, y / height) + 0.62 * glow) * (1 + 0.14 * drip),
      );
      const body = edgeCoverage(
        Math.min(radius - Math.abs(x - middle) + 0.003 * drip, top - y, y + 0.02 + 0.014 * bulge),
        pixel,
      );
      const wick = edgeCoverage(Math.min(0.0025 - Math.abs(x - middle), height + WICK - y), pixel);
      return body > 0 ? { cover: body, color } : { cover: wick * Number(y > 0), color: 0x20140c, flames: 0.25 };
    });
  }

  return {
    ...layout.walls((x, y) =>
      CANDLES.some(([middle, radius, height]) => Math.abs(x - middle) < radius - pixel && y > 0 && y < height - 0.02),
    ),
    contour: {
      ...sketch.toContour(0.21, 0.3),
      style: 'fluid',
      wicks: CANDLES.map(([middle, radius, height]) => ({
        ...layout.pixelOf(middle, height + WICK),
        height: (0.1 + 0.9 * radius) * unit,
      })),
    },
    backAt: layout.inPixels((_x, y, pixelX, pixelY) => {
      if (y > 0.035) {
        return masonryAt(wall, pixelX - Math.floor(origin.x), pixelY - origin.y, light.x - pixelX, light.y - pixelY);
      }
      return shaded(
        timberAt(pixelX, pixelY, 0.012 * unit),
        y > -0.085 ? mix(1.35, 0.7, smoothstep(-0.02, 0.035, y)) : mix(0.1, 0.5, smoothstep(-0.3, -0.085, y)),
      );
    }),
    wallAt: (x, y) => timberAt(x, y, 0.014 * unit),
    ambient: 0x282226,
    brightness: 0.62,
    glow: 0.105 * unit,
  };
};
