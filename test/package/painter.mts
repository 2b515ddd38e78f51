// A user's program for a browser, which install.test.ts compiles against the installed package.
import type { Lighting } from 'fire2d';
import { LightPainter, type PaintOptions } from 'fire2d/webgl';

export function paint(gl: WebGL2RenderingContext, lighting: Lighting, options: PaintOptions): void {
  const painter = new LightPainter(gl);
  painter.draw(lighting.triangles(gl.canvas), options);
  // @ts-expect-error The types are not `any`.
  painter.draw(lighting);
  painter.dispose();
}
