import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';

const FILES = {
  '/examples/playground.html': 'text/html',
  '/examples/playground.js': 'text/javascript',
  '/examples/playground.txt': 'text/plain',
  '/dist/index.js': 'text/javascript',
};
const [PAGE] = Object.keys(FILES);

const server = createServer(({ url }, response) => {
  if (!Object.hasOwn(FILES, url)) return response.writeHead(302, { location: PAGE }).end();
  response.writeHead(200, { 'content-type': `${FILES[url]}; charset=utf-8` }).end(readFileSync(`.${url}`));
});
server.listen(Number(process.env.PORT ?? 0), '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${server.address().port}${PAGE}`),
);
