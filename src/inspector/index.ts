export { type Inspector, type InspectorOptions, mountInspector } from './mount-inspector.js';
