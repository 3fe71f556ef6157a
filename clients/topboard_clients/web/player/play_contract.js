// The contract in which a board is played again.

import { parseContract, SEATS, STRAINS, seatName } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { counting, select, withValue, worded } from "../ui/widgets.js";
import { here } from "./address.js";

/** @typedef {{contract: string, declarer: string, level: number, strain: string}} Chosen */

/** @param {{contract?: string | null, declarer?: string | null}} outcome @returns {Chosen[]} none if it has no contract */
function contractOf({ contract, declarer }) {
  const bid = parseContract(contract);
  return bid && contract && declarer && SEATS.includes(declarer) ? [{ ...bid, contract, declarer }] : [];
}

/** @param {Api.BoardView} board @param {string} me */
function ownOutcomes(board, me) {
  return board.lines.filter((line) => [...line.ns, ...line.ew].includes(me)).map((line) => line.outcome);
}

/** That of the address, or else my own table's, the commonest, or par's. @param {Api.BoardView} board @param {string} me */
export function chosenContract(board, me) {
  const played = board.lines.flatMap((line) =>
    contractOf(line.outcome).map((each) => ({ ...each, count: line.count })),
  );
  const tables = (/** @type {Chosen} */ { contract, declarer }) =>
    played.reduce((sum, each) => sum + (each.contract === contract && each.declarer === declarer ? each.count : 0), 0);
  return [
    ...contractOf(here()),
    ...ownOutcomes(board, me).flatMap(contractOf),
    ...[...played].sort((a, b) => tables(b) - tables(a)),
    ...(board.deal?.analysis?.par_contracts ?? []).flatMap(contractOf),
    ...contractOf({ contract: "3NT", declarer: "S" }),
  ][0];
}

/** The opening lead that my table recorded against this declarer and strain. @param {Api.BoardView} board @param {string} me @param {Chosen} chosen */
export function ownLead(board, me, { strain, declarer }) {
  const alike = (/** @type {Chosen} */ own) => own.strain === strain && own.declarer === declarer;
  return ownOutcomes(board, me).find((outcome) => contractOf(outcome).some(alike))?.lead;
}

/** @param {Chosen} chosen @param {(changed: Chosen) => void} choose */
export function contractMenus(chosen, choose) {
  /** @param {string} label @param {"level" | "strain" | "declarer"} name @param {(string | number)[][]} options */
  const menu = (label, name, options) => {
    const onchange = withValue((value) => {
      const changed = { ...chosen, [name]: value };
      choose({ ...changed, contract: name === "declarer" ? chosen.contract : `${changed.level}${changed.strain}` });
    });
    return select(label, name, options, { defaultValue: chosen[name], onchange });
  };
  const seats = SEATS.map((seat) => [seat, seatName(seat)]);
  return h(
    "div",
    { class: "contract-menus", role: "group", "aria-label": t("contract") },
    menu(t("play.level"), "level", counting(7)),
    menu(t("play.strain"), "strain", worded("bridge.strain", STRAINS)),
    menu(t("declarer"), "declarer", seats),
  );
}
