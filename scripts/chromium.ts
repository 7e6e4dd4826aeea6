import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type LaunchOptions } from 'playwright';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];

function findChromium(): string | undefined {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen && !existsSync(chosen)) throw new Error(`CHROMIUM_PATH is "${chosen}", but there is no such file.`);
  const onPath = NAMES.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)));
  return chosen || [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

function installChromium(): void {
  const run = (command: string, ...args: string[]): void => {
    execFileSync(command, args, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  };
  const isDebian = existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
  console.log('No Chromium on PATH or in CHROMIUM_PATH. Installing one.');
  if (isDebian && process.getuid?.() === 0) {
    run('apt-get', 'update');
    // The text tests need fonts for Chinese, Hebrew and emoji.
    run('apt-get', 'install', '-y', 'chromium', 'fonts-dejavu-core', 'fonts-noto-cjk', 'fonts-noto-color-emoji');
  } else {
    run(process.execPath, 'node_modules/playwright/cli.js', 'install', 'chromium');
  }
}

/** How tests and benchmarks start Chromium. It is installed if it is missing, so that nothing is ever skipped. */
export function chromiumOptions(): LaunchOptions & { args: string[] } {
  if (!findChromium()) installChromium();
  const executablePath = findChromium();
  if (!executablePath) throw new Error('Chromium could not be installed. Install it, and set CHROMIUM_PATH to it.');
  return { executablePath, args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'] };
}
