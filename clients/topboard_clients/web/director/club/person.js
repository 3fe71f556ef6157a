// One person: adding, editing, splitting and erasing.

import { clubLink } from "../../lib/club.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { numberKey } from "../../lib/players.js";
import { folded, link, note, row, warnings } from "../../ui/layout.js";
import { button, check } from "../../ui/widgets.js";
import { Draft } from "../setup/draft.js";
import { draftForm, submit } from "../setup/forms.js";
import { detailFields, detailsOf, NEW_PERSON, personLine, personWords } from "./details.js";
import { Editing } from "./editing.js";
import { mergeWithAnyone } from "./merging.js";
import { confirmGrave } from "./parts.js";

/** @typedef {import("../desk.js").Desk} Desk */

/** @param {Desk} desk */
export function addPerson(desk) {
  const draft = new Draft(desk.redraw);
  draft.base = NEW_PERSON;
  return desk.dialogs.show(t("office.person.add"), (close) => {
    const add = async () => {
      const details = detailsOf(draft, NEW_PERSON);
      if (!(await desk.changeClub({ type: "add_person", details, id: draft.idFor(details) }))) return;
      close();
      desk.say(t("office.person.added", details));
    };
    const find = draft.get("name").trim();
    const like = /\S\s+\S\S/.test(find) ? (desk.aboutClub("club/people", { find }).answer?.people ?? []) : [];
    const instead = (/** @type {Api.PersonView} */ person) => {
      const open = () => {
        close();
        return personDialog(desk, person.id);
      };
      return button(personLine(person), open, { class: "opens", key: person.id });
    };
    return draftForm(
      draft,
      add,
      detailFields(draft, "new"),
      like.length > 0 &&
        h("div", { class: "stack", key: "like" }, warnings([t("office.person.known")]), like.slice(0, 3).map(instead)),
      actions(close, submit(t("desk.save"), draft)),
    );
  });
}

/** @param {Desk} desk @param {string} id */
export async function personDialog(desk, id) {
  const first = await desk.ask("club/people/{person}", { person: id });
  if (!first) return;
  const editing = new Editing(first, () => desk.api.ask("club/people/{person}", { person: id }), personWords);
  const draft = new Draft(desk.redraw);
  const command = (/** @type {Api.PersonRecord} */ seen) =>
    /** @type {const} */ ({
      type: "edit_person",
      person: seen.id,
      version: seen.version,
      details: detailsOf(draft, seen),
    });
  await desk.dialogs.show(first.name || t("office.person.nameless"), (close) => {
    const person = editing.seen;
    draft.base = person;
    const save = async () => {
      if (draft.differs && !(await editing.save(desk, command))) return;
      close();
      if (draft.differs) desk.say(t("setup.saved"));
    };
    /** @param {string} name @param {(desk: Desk, person: Api.PersonRecord) => Promise<unknown>} work @param {string} [kind] */
    const tool = (name, work, kind) => {
      const use = async () => {
        if (await work(desk, person)) close();
        else editing.seen = (await desk.attempt(editing.askAgain)) ?? person; // it may have been refused as stale
      };
      return button(t(`office.person.${name}`), use, { class: kind, disabled: draft.differs }); // typing would be lost
    };
    const { results, former_numbers: former } = person;
    return [
      editing.notice(),
      draftForm(
        draft,
        save,
        detailFields(draft, "person"),
        former.length > 0 && note(t("office.person.former", { numbers: former.join(", ") })),
        actions(close, submit(t("desk.save"), draft)),
      ),
      results.length > 0 &&
        folded(
          t("office.person.results", { count: results.length }),
          !person.private && row(link(clubLink(desk.api.club, { player: person.id }), t("office.person.page"))),
          h(
            "div",
            { class: "capped stack", tabindex: 0 },
            results.map((result) => h("p", null, resultWords(result))),
          ),
        ),
      h(
        "div",
        { class: "row person-tools", key: "tools" },
        tool("merge", mergeWithAnyone),
        results.length > 0 && tool("split", split),
        desk.may("owner") && tool("erase", erase, "danger"),
      ),
    ];
  });
}

/** @param {Api.PlayedAs} result */
function resultWords({ event, name, member, partners }) {
  const playedAs = t("office.person.played_as", { name: `${name} ${member}`.trim() });
  const company =
    partners.length > 0 && t("office.person.with", { names: partners.map((each) => each.name).join(", ") });
  return [event.day, event.name, playedAs, company].filter(Boolean).join(" · ");
}

/** @param {Desk} desk @param {Api.PersonRecord} person */
function split(desk, person) {
  const draft = new Draft(desk.redraw);
  /** @type {Set<string>} */
  const ticked = new Set();
  const box = (/** @type {Api.PlayedAs} */ result) => {
    const { id } = result.event;
    const onchange = () => {
      if (!ticked.delete(id)) ticked.add(id);
      desk.redraw();
    };
    return check(resultWords(result), id, { checked: ticked.has(id), onchange });
  };
  return desk.dialogs.show(t("office.split.title", person), (close) => {
    const latest = person.results.find(({ event }) => ticked.has(event.id));
    const member = person.former_numbers.find((each) => each === numberKey(latest?.member ?? ""));
    draft.base = {
      ...NEW_PERSON,
      name: latest?.name ?? "",
      member: member ? latest?.member : "",
      status: member ? "member" : "guest",
    };
    const send = async () => {
      const [details, { id, version }] = [detailsOf(draft, draft.base), person];
      if (!(await desk.changeClub({ type: "split_person", person: id, version, events: [...ticked], details }))) return;
      close(true);
      desk.say(t("office.split.done", { count: ticked.size, name: details.name }));
    };
    return draftForm(
      draft,
      send,
      note(t("office.split.help")),
      h("div", { class: "capped" }, person.results.map(box)),
      h("h3", null, t("office.split.other")),
      detailFields(draft, "split"),
      actions(close, submit(t("office.split"), draft, ticked.size > 0)),
    );
  });
}

/** @param {Desk} desk @param {Api.PersonRecord} person */
async function erase(desk, person) {
  const sure = await confirmGrave(desk, t("office.erase.question", person), t("office.erase"), [
    h("p", { class: "notice bad" }, t("office.erase.final")),
    personLine(person),
    ...["goes", "stays", "instead"].map((part) => h("p", null, t(`office.erase.${part}`))),
  ]);
  if (!sure) return false;
  const { id, version } = person;
  const erased = await desk.attempt(() => desk.api.ask("POST club/people/{person}/erase", { person: id, version }));
  if (erased) desk.say(t("office.erase.done", { count: erased.events }));
  return erased;
}

/** @param {() => void} close @param {HTMLElement} yes */
function actions(close, yes) {
  return h("div", { class: "row actions pinned", key: "actions" }, button(t("desk.cancel"), close), yes);
}
