// A bucket in memory, on loopback, that can be told to go wrong.
import { createHash } from 'node:crypto';
import { listenWithBodies } from '../harness/loopback.mjs';
import { environmentWith } from '../harness/offstage.mjs';

// Like S3's, it repeats what the request held, credentials included.
export const failure = (status, code, headers) => (request, response) => {
  const echo = `<Message>${JSON.stringify(request.headers)}</Message>`;
  response.writeHead(status, headers).end(`<Error><Code>${code}</Code>${echo}</Error>`);
};

const PAGE_SIZE = 2;

function listing(objects, query) {
  const keys = [...objects.keys()]
    .sort()
    .filter((key) => key.startsWith(query.get('prefix')))
    .filter((key) => key > (query.get('continuation-token') ?? ''));
  const item = (key) =>
    `<Contents><Key>${key}</Key><Size>${objects.get(key).body.length}</Size>` +
    '<LastModified>2030-01-02T03:04:05.678Z</LastModified></Contents>';
  return `<ListBucketResult>${keys.slice(0, PAGE_SIZE).map(item).join('')}
    <IsTruncated>${keys.length > PAGE_SIZE}</IsTruncated>
    <NextContinuationToken>${keys[PAGE_SIZE - 1]}</NextContinuationToken></ListBucketResult>`;
}

// Gives [status, headers, body].
function answer(objects, { method, url, headers, body }) {
  const { pathname, searchParams } = new URL(url, 'http://127.0.0.1');
  if (searchParams.has('list-type')) return [200, {}, listing(objects, searchParams)];
  const key = decodeURIComponent(pathname.slice('/bucket/'.length));
  const old = objects.get(key);
  if (method === 'DELETE') {
    objects.delete(key);
    return [204];
  }
  if (method === 'PUT') {
    if (headers['if-match'] && !old) return [404];
    if (headers['if-match'] && headers['if-match'] !== old.headers.etag) return [412];
    if (headers['if-none-match'] && old) return [412];
    const etag = `"${createHash('md5').update(body).digest('hex')}"`;
    const own = Object.entries(headers).filter(([name]) => name.startsWith('x-amz-meta-'));
    objects.set(key, { body, headers: { ...Object.fromEntries(own), etag } });
    return [200, { etag }];
  }
  if (!old) return [404];
  if (headers['if-none-match'] === old.headers.etag) return [304, old.headers];
  return [200, { ...old.headers, 'content-length': old.body.length }, old.body];
}

// A fault is a function of the request and the response. `mock.answer` is the right behaviour.
export async function mockS3(t) {
  const mock = {
    objects: new Map(),
    requests: [],
    faults: [],
    always: null,
    // The next requests that match "METHOD URL" meet these faults, one each.
    next: (pattern, ...faults) => mock.faults.push(...faults.map((fault) => ({ pattern, fault }))),
    apply: (request) => answer(mock.objects, request),
    answer(request, response) {
      const [status, headers, body] = mock.apply(request);
      request.status = status;
      response.writeHead(status, headers).end(body);
    },
  };
  mock.endpoint = await listenWithBodies(t, (request, response) => {
    mock.requests.push(Object.assign(request, { at: performance.now() }));
    const line = `${request.method} ${request.url}`;
    const index = mock.faults.findIndex(({ pattern }) => pattern.test(line));
    const fault = index < 0 ? mock.always : mock.faults.splice(index, 1)[0].fault;
    (fault ?? mock.answer)(request, response);
  });
  mock.envWith = (variables) => environmentWith({ AWS_ENDPOINT_URL: mock.endpoint, ...variables });
  return mock;
}
