import { tickstage } from 'tickstage/vite';
import { defineConfig } from 'vite';

export default defineConfig({
  // The built game works from any folder of any static host.
  base: './',
  plugins: [tickstage()],
  // In kB before gzip. Three.js alone comes near the default.
  build: { chunkSizeWarningLimit: 1000 },
});
