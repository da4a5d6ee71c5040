// A real S3 server on loopback, and a client for it that shares no code with offstage's.
import { spawn } from 'node:child_process';
import { createHash, createHmac } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { inProject } from '../harness/files.mjs';
import { freeAddress } from '../harness/loopback.mjs';
import { environmentWith } from '../harness/offstage.mjs';

const program = process.env.MINIO ?? inProject('build/s3-server/bin/minio');

// For a test's options: `test('...', { skip: withoutS3 }, ...)`.
export const withoutS3 =
  !existsSync(program) && 'no S3 server: run scripts/install-s3-server, or set MINIO';

export const KEY_ID = 'key-id-of-the-tests';
export const SECRET = 'secret/of+the-tests';

const escaped = (text) =>
  encodeURIComponent(text).replace(
    /[!'()*]/g,
    (letter) => `%${letter.charCodeAt(0).toString(16).toUpperCase()}`,
  );

function signedFetch(url, method, body, service, headers = {}) {
  const sha256 = (data) => createHash('sha256').update(data).digest('hex');
  const hmac = (key, data) => createHmac('sha256', key).update(data).digest();
  const { host, pathname } = new URL(url);
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
  const hash = sha256(body ?? '');
  const names = 'host;x-amz-content-sha256;x-amz-date';
  const lines = `host:${host}\nx-amz-content-sha256:${hash}\nx-amz-date:${time}\n`;
  const scope = [time.slice(0, 8), 'us-east-1', service, 'aws4_request'];
  const request = sha256([method, pathname, '', lines, names, hash].join('\n'));
  const signature = hmac(
    scope.reduce(hmac, `AWS4${SECRET}`),
    ['AWS4-HMAC-SHA256', time, scope.join('/'), request].join('\n'),
  ).toString('hex');
  const authorization = `AWS4-HMAC-SHA256 Credential=${KEY_ID}/${scope.join('/')}, SignedHeaders=${names}, Signature=${signature}`;
  return fetch(url, {
    method,
    body,
    headers: { ...headers, authorization, 'x-amz-content-sha256': hash, 'x-amz-date': time },
  });
}

// Starts MinIO, with an empty private bucket named "bucket", until the test `t` ends. `env` is
// an environment whose AWS_* variables lead to it.
export async function startS3(t) {
  const folder = mkdtempSync(join(tmpdir(), 'offstage-s3-'));
  const address = await freeAddress();
  const server = spawn(
    program,
    ['server', '--quiet', '--address', address, '--certs-dir', 'certs', 'data'],
    {
      cwd: folder,
      stdio: ['ignore', 'ignore', 'inherit'],
      env: {
        HOME: folder,
        MINIO_ROOT_USER: KEY_ID,
        MINIO_ROOT_PASSWORD: SECRET,
        MINIO_UPDATE: 'off',
        MINIO_CALLHOME_ENABLE: 'off',
        MINIO_BROWSER: 'off',
      },
    },
  );
  const ended = once(server, 'exit');
  t.after(async () => {
    server.kill('SIGKILL');
    await ended;
    rmSync(folder, { recursive: true });
  });

  const endpoint = `http://${address}`;
  const send = (method, key, body) => {
    const url = `${endpoint}/bucket/${key.split('/').map(escaped).join('/')}`;
    return signedFetch(url, method, body, 's3');
  };
  while (!(await send('PUT', '').catch(() => null))?.ok) {
    if (server.exitCode !== null) throw new Error('MinIO did not start');
    await pause(20);
  }
  const variables = {
    AWS_ENDPOINT_URL: endpoint,
    AWS_ACCESS_KEY_ID: KEY_ID,
    AWS_SECRET_ACCESS_KEY: SECRET,
  };
  return {
    env: environmentWith(variables),
    async put(key, body) {
      const response = await send('PUT', key, body);
      if (!response.ok) throw new Error(`cannot put ${key}: ${await response.text()}`);
    },
    // Keys that MinIO itself gives out, as AWS_* variables.
    async temporaryKeys() {
      const response = await signedFetch(
        `${endpoint}/`,
        'POST',
        'Action=AssumeRole&Version=2011-06-15',
        'sts',
        { 'content-type': 'application/x-www-form-urlencoded' },
      );
      const xml = await response.text();
      const text = (name) => xml.match(`<${name}>(.+?)</`)[1];
      return {
        AWS_ACCESS_KEY_ID: text('AccessKeyId'),
        AWS_SECRET_ACCESS_KEY: text('SecretAccessKey'),
        AWS_SESSION_TOKEN: text('SessionToken'),
      };
    },
  };
}
