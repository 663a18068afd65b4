// The package takes 57 MB on disk and 70 MB in memory, so the build ships only this class.
export { KubeConfig } from '@kubernetes/client-node/dist/config.js';
