import { mapRoom } from '../../core/hearth/index.js';
import { clamp } from '../../core/math.js';
import { Camera } from '../../index.js';
import { readMap } from '../map-file.js';
import type { MapOptions } from '../map-options.js';
import { withFileName } from '../messages.js';
import { roomContent, type RoomContent } from './room.js';

export async function mapContent(options: MapOptions): Promise<RoomContent> {
  const { map, inputs } = await readMap(options);
  const room = withFileName(options.map, () => mapRoom(map));
  return {
    ...roomContent(room, inputs),
    aspect: clamp(map.width / map.height, 1 / 8, 8),
    extentIn: (size) => Camera.extentOf(map, size),
  };
}
