import { testTopic } from './harness/promises.mjs';
import { observeHttp } from './topics/http.mjs';

testTopic('http', observeHttp);
