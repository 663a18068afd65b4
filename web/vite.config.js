export default {
  // Relative addresses, so that the console also works behind a proxy that adds a path prefix.
  base: './',
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    // The first releases with light-dark().
    target: ['chrome123', 'firefox120', 'safari17.5'],
    // The Content-Security-Policy allows no data: URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      // Packages mark files with "use client", which means nothing without server components.
      onLog: (level, log, print) => log.code !== 'MODULE_LEVEL_DIRECTIVE' && print(level, log),
    },
  },
  server: { host: '127.0.0.1', proxy: { '^/(v1|apis|docs|openapi)': 'http://127.0.0.1:8080' } },
};
