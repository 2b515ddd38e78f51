import { readFileSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const PAGE = '/examples/playground.html';
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** Requests are matched against this list, so no path can lead out of it. Links are left out. */
const servedFiles = () => [
  join('dist', 'index.js'),
  join('dist', 'webgl.js'),
  ...readdirSync('examples', { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name)),
];

const server = createServer(({ url }, response) => {
  const [path] = url.split('?');
  if (path === '/') return response.writeHead(302, { location: PAGE }).end();
  const file = servedFiles().find((file) => `/${encodeURI(file.replaceAll('\\', '/'))}` === path);
  if (!file) return response.writeHead(404).end('Not found');
  const type = TYPES[extname(file)] ?? 'text/plain';
  response.writeHead(200, { 'content-type': `${type}; charset=utf-8` }).end(readFileSync(file));
});
server.listen(Number(process.env.PORT ?? 0), '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${server.address().port}${PAGE}`),
);
