import { testTopic } from './harness/promises.mjs';
import { observeCommands, observeFlags } from './topics/commands.mjs';

testTopic('flags', observeFlags);
testTopic('commands', observeCommands);
