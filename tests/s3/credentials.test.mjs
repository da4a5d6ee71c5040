import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { tempFolder } from '../harness/files.mjs';
import { listenWithBodies } from '../harness/loopback.mjs';
import { runAsync, startServer } from '../harness/offstage.mjs';
import { failure, mockS3 } from './mock_s3.mjs';

const STORE = ['--store', 's3://bucket/store'];

const SOURCES = {
  'web identity': {
    variables: (origin, file) => ({
      AWS_ENDPOINT_URL_STS: origin,
      AWS_WEB_IDENTITY_TOKEN_FILE: file,
      AWS_ROLE_ARN: 'arn:aws:iam::1:role/a+b',
    }),
    tokenIn({ body }) {
      const form = new URLSearchParams(body.toString());
      assert.equal(form.get('Action'), 'AssumeRoleWithWebIdentity');
      assert.equal(form.get('RoleArn'), 'arn:aws:iam::1:role/a+b');
      return form.get('WebIdentityToken');
    },
    grant: (n, expires) => `<AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult>
      <Credentials><AccessKeyId>hidden-${n}</AccessKeyId><SecretAccessKey>hidden</SecretAccessKey>
      <SessionToken>hidden-session-${n}</SessionToken><Expiration>${expires}</Expiration>
      </Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>`,
  },
  'a container endpoint': {
    variables: (origin, file) => ({
      AWS_CONTAINER_CREDENTIALS_FULL_URI: `${origin}/v1/credentials`,
      AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE: file,
    }),
    tokenIn: ({ headers }) => headers.authorization,
    grant: (n, expires) =>
      JSON.stringify({
        AccessKeyId: `hidden-${n}`,
        SecretAccessKey: 'hidden',
        Token: `hidden-session-${n}`,
        Expiration: expires,
      }),
  },
};

async function renewsKeys(t, source) {
  const folder = tempFolder(t);
  const s3 = await mockS3(t);
  const issuer = { tokens: [], seconds: 3600, fault: null };
  const origin = await listenWithBodies(t, (request, response) => {
    if (issuer.fault) return issuer.fault(request, response);
    issuer.tokens.push(source.tokenIn(request));
    const expires = new Date(Date.now() + issuer.seconds * 1000).toISOString();
    response.end(source.grant(issuer.tokens.length, expires));
  });
  const variables = source.variables(origin, folder.write('token', 'hidden+first\n'));
  const server = await startServer(t, STORE, s3.envWith(variables));
  const grantInUse = async () => {
    assert.equal((await server.send('GET', '/v1/assets')).status, 200);
    const { authorization, 'x-amz-security-token': session } = s3.requests.at(-1).headers;
    const [, n] = authorization.match(/Credential=hidden-(\d+)\//);
    assert.equal(session, `hidden-session-${n}`);
    return Number(n);
  };
  const expire = () => s3.next(/./, failure(400, 'ExpiredToken'));

  const first = await grantInUse();
  assert.deepEqual(await Promise.all([1, 2, 3].map(grantInUse)), [first, first, first]);
  assert.equal(issuer.tokens.at(-1), 'hidden+first');

  // S3 refuses them early, and Kubernetes has replaced the token.
  folder.write('token', 'hidden+second');
  issuer.seconds = 2;
  expire();
  const short = await grantInUse();
  assert.ok(short > first);
  assert.equal(issuer.tokens.at(-1), 'hidden+second');

  // They run out, and no refusal is needed.
  issuer.seconds = 3600;
  await pause(1100);
  assert.ok((await grantInUse()) > short);

  // None can be had for a while.
  issuer.fault = failure(403, 'AccessDenied');
  expire();
  const { text } = await server.send('GET', '/v1/assets');
  assert.match(text, /no credentials could be had: \w+ answered 403 AccessDenied/);
  assert.doesNotMatch(text + server.log(), /hidden/);
  issuer.fault = null;
  await grantInUse();
}

test('temporary keys are renewed', { concurrency: true }, (t) =>
  Promise.all(
    Object.entries(SOURCES).map(([name, source]) =>
      t.test(`from ${name}`, (inner) => renewsKeys(inner, source)),
    ),
  ),
);

test('with no variable, requests are not signed, and a refusal says why', async (t) => {
  const s3 = await mockS3(t);
  s3.always = failure(403, 'AccessDenied');
  const { status, stderr } = await runAsync(['serve', '--listen', '127.0.0.1:0', ...STORE], s3.envWith({}));
  assert.equal(status, 3);
  assert.match(stderr, /no AWS_\* variable gives credentials/);
  assert.deepEqual(s3.requests.map(({ headers }) => headers.authorization), [undefined]);
});

test('fixed keys come first, and no worker has them', async (t) => {
  const s3 = await mockS3(t);
  const env = s3.envWith({
    AWS_ACCESS_KEY_ID: 'hidden-id',
    AWS_SECRET_ACCESS_KEY: 'hidden-secret',
    AWS_CONTAINER_CREDENTIALS_FULL_URI: `${s3.endpoint}/credentials`,
  });
  const server = await startServer(t, STORE, env);
  assert.equal((await server.send('PUT', '/v1/templates/a', '{"width":1,"height":1}')).status, 201);
  assert.equal((await server.send('GET', '/v1/templates/a/render')).status, 200);
  assert.ok(s3.requests.every(({ headers }) => headers.authorization.includes('=hidden-id/')));

  const { pid } = server.child;
  const [worker] = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ');
  const inherited = ['environ', 'cmdline'].map((name) => readFileSync(`/proc/${worker}/${name}`));
  assert.match(String(inherited[1]), /worker/);
  assert.ok(!inherited.some((text) => text.includes('hidden-')));
});
