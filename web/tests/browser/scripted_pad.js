// @ts-check
// Replaces the clock so that each frame runs one tick, and gives each tick its own gamepad state.

const TICK_MS = 1000 / 60;
// The engine smooths frame times over eight frames. These two bring that filter to its steady state,
// and the second runs the first tick.
const FIRST_FRAMES_MS = [6 * TICK_MS, 2.75 * TICK_MS];
// The standard gamepad's buttons for the bits of `rules::Buttons`.
const BUTTON_INDICES = [14, 15, 12, 13, 0, 5];

/** @type {(inputs: number[]) => void} */
function playInputs(inputs) {
  let [now, frameIndex] = [0, 0];
  performance.now = () => now;
  // The engine polls once per frame, just before it reads the clock.
  navigator.getGamepads = () => {
    now += FIRST_FRAMES_MS[frameIndex] ?? TICK_MS;
    const buttons = inputs[frameIndex++ - 1] ?? 0;
    setGamepad(0, BUTTON_INDICES.filter((_, bit) => buttons & (1 << bit)));
    return /** @type {Gamepad[]} */ (gamepads);
  };
}
