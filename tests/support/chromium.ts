import { chromiumOptions } from '../../scripts/chromium.js';

/** WebGL is emulated on the CPU. Left to itself, Chromium would draw the rest of the page through that emulation too. */
export function testChromiumOptions() {
  const options = chromiumOptions();
  return { ...options, args: [...options.args, '--disable-gpu-compositing'] };
}
