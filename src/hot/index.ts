// The page's half of hot reload. Only the code that the Vite plugin writes imports it.
export { hotModule } from './hot-module.js';
