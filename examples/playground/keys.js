const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A control that was reached with Tab needs these itself. */
const CONTROL_KEYS = [...Object.keys(ARROWS), ' ', 'Enter'];
export const ZOOM_STEP = 1.5;

/** Lets the keys work the hand, while `showsMap()` holds. */
export function listenToKeys(hand, onChange, showsMap) {
  const { stage } = hand;
  const here = () => hand.selected ?? hand.cursor;

  function move([dx, dy], { shiftKey }) {
    const { unit, map } = hand.level;
    const within = (value, side) => Math.max(unit / 2, Math.min(side - unit / 2, value));
    const to = { x: within(here().x + dx * unit, map.width), y: within(here().y + dy * unit, map.height) };
    if (hand.selected) hand.level.moveLight(hand.selected, to);
    else if (shiftKey && hand.tool !== 'lights') hand.stroke(hand.cursor, to);
    if (!hand.selected) hand.cursor = to;
  }
  const letGo = () => (hand.selected = undefined);
  const click = () => (hand.selected ? letGo() : hand.click(hand.cursor, hand.level.unit / 2));
  const remove = () => hand.removeSelected();
  const zoomIn = () => stage.zoom(ZOOM_STEP, here());
  const actions = {
    ' ': click,
    Enter: click,
    Escape: letGo,
    Delete: remove,
    Backspace: remove,
    n: () => hand.selectNext(),
    d() {
      const near = hand.level.doorNear(here(), Infinity);
      if (near) hand.level.toggleDoor(near.door);
    },
    '+': zoomIn,
    '=': zoomIn,
    '-': () => stage.zoom(1 / ZOOM_STEP, here()),
  };

  // A click leaves the focus on a control, though the user means the next keys for the map.
  let isFocusFromClick = false;
  addEventListener('pointerdown', () => (isFocusFromClick = true));

  function isForControl(target, key) {
    if (target === stage.overlay || target === document.body) return false;
    return target.type === 'text' || (!isFocusFromClick && CONTROL_KEYS.includes(key));
  }

  addEventListener('keydown', (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (key === 'Tab') isFocusFromClick = false;
    if (!showsMap() || isForControl(event.target, key) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!ARROWS[key] && !actions[key]) return;
    event.preventDefault();
    stage.overlay.focus();
    if (ARROWS[key]) move(ARROWS[key], event);
    else actions[key]();
    Object.assign(hand, { cursor: { x: here().x, y: here().y }, usesKeys: true });
    stage.camera.follow(hand.cursor);
    onChange();
  });
}
