// The deals' fingerprints, and the texts to check them with.

import { findLast } from "../lib/arrays.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { aboutBoards, fingerprintEntry } from "../ui/fingerprint.js";
import { card, folded, note } from "../ui/layout.js";

/** @param {import("./main.js").Phone} phone */
export function fingerprintsCard(phone) {
  const all = phone.watch("fingerprints") ?? [];
  if (!all.length) return null;
  const several = all.some(({ session }) => session > 1);
  const entries = all.map((made) => fingerprintEntry(made, several, textOf(made, phone))).reverse();
  const commands = ["sha256sum FILE", "certutil -hashfile FILE SHA256"].map((text) =>
    h("code", null, text.replace("FILE", fileName(findLast(all, ({ text }) => text) ?? all[all.length - 1]))),
  );
  return card(t("fingerprint.title"), entries, folded(t("fingerprint.how"), note(t("fingerprint.hint")), commands));
}

/** @param {Api.PublicFingerprint} made */
function fileName({ fingerprint }) {
  return `fingerprint-${fingerprint.slice(0, 8)}.txt`;
}

/** @param {Api.PublicFingerprint} made @param {import("./main.js").Phone} phone */
function textOf(made, { pages }) {
  if (made.text) {
    const href = `data:text/plain,${encodeURIComponent(made.text)}`;
    return h("a", { href, download: fileName(made) }, t("fingerprint.download"));
  }
  if (made.changed.length) return null;
  if (!pages.event.final) return note(t("fingerprint.later"));
  const open = new Set(pages.boards.open.map(String));
  const spare = made.boards.filter((board) => !open.has(`${made.session},${board}`));
  return note(
    [spare.length && aboutBoards("fingerprint.spare", spare), t("fingerprint.ask")].filter(Boolean).join(" "),
  );
}
