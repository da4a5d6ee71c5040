// How closely this machine must draw the manual's pictures.
import { readFileSync } from 'node:fs';
import { runOffstage } from '../harness/offstage.mjs';

// The goldens are made with Debian 12's Mesa and libraries, on AMD or Intel with AVX2.
function isLikeTheGoldensMachine() {
  const { renderer, version } = JSON.parse(runOffstage('info').stdout).device;
  return (
    renderer.startsWith('llvmpipe') &&
    version.endsWith('Mesa 22.3.6') &&
    /^VERSION_CODENAME=bookworm$/m.test(readFileSync('/etc/os-release', 'utf8')) &&
    /\bavx2\b/.test(readFileSync('/proc/cpuinfo', 'utf8'))
  );
}

export const levels = isLikeTheGoldensMachine() ? 0 : 2;
export const tolerance = ['--tolerance', `${levels}`];
