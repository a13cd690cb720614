import react from '@vitejs/plugin-react';
import { readFileSync } from 'node:fs';
import { defineConfig, type Plugin } from 'vite';

/** Files that are served as their packages made them, and the licences that must go with them. */
const copies = {
  'docs/swagger-ui-bundle.js': 'swagger-ui-dist/swagger-ui-bundle.js',
  'docs/swagger-ui.css': 'swagger-ui-dist/swagger-ui.css',
  'licenses/swagger-ui.txt': 'swagger-ui-dist/LICENSE',
  'licenses/swagger-ui-bundle.txt': 'swagger-ui-dist/swagger-ui-bundle.js.LICENSE.txt',
  'licenses/source-sans.txt': '@fontsource-variable/source-sans-3/LICENSE',
};

const copy: Plugin = {
  name: 'copy',
  apply: 'build',
  generateBundle() {
    for (const [fileName, from] of Object.entries(copies)) {
      this.emitFile({ type: 'asset', fileName, source: readFileSync(`node_modules/${from}`) });
    }
  },
};

const server = 'http://127.0.0.1:8080';

export default defineConfig({
  plugins: [react(), copy],
  build: {
    // The Content-Security-Policy allows no data: URL.
    assetsInlineLimit: 0,
    // The office's script is the one this large, and no student loads it.
    chunkSizeWarningLimit: 600,
    license: { fileName: 'licenses/app.txt' },
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
  server: { proxy: { '/api/': { target: server }, '/auth/': { target: server } } },
});
