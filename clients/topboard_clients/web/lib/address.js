// The address by which other devices reach this server. `localhost` means nothing to a tablet.

import { clubLink } from "./club.js";
import { recall, remember } from "./device.js";

/** @param {string} address */
export function isLocal(address) {
  return /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(address).hostname);
}

/** The ranges and names that are set aside for private networks, and names with no domain. */
const PRIVATE_HOSTS = [
  /^(10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))(\.\d+)+$/,
  /^\[(f[cd][\da-f]{2}|fe[89ab][\da-f]):/,
  /^[^.:]+$|\.(local|localdomain|lan|home|home\.arpa|internal|test)$/,
];

/** Whether it cannot be reached from the internet. @param {string} address */
export function isPrivate(address) {
  return isLocal(address) || PRIVATE_HOSTS.some((pattern) => pattern.test(new URL(address).hostname));
}

/** Best first: this page's own address is known to work. @param {string[]} known to the server */
export function hallAddresses(known) {
  const usable = [...new Set([location.origin, ...known])].filter((address) => !isLocal(address));
  return usable.length ? usable : [location.origin];
}

/** The one chosen on this device, while the server still has it. @param {string[]} known */
export function hallAddress(known) {
  const usable = hallAddresses(known);
  return usable.find((address) => address === recall("address")) ?? usable[0];
}

/** Where a table's code is typed, as it is printed. @param {string} address @param {string} club */
export function clubAddress(address, club) {
  return address + clubLink(club).replace(/\/$/, "");
}

/** @param {string} address */
export function chooseAddress(address) {
  remember("address", address);
}
