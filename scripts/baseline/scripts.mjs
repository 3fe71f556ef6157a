// The built-ins, DOM interfaces, elements and selectors that a script uses. TypeScript says what each name refers to.

import * as ast from "typescript/ast";
import { entryOf, family } from "./baseline.mjs";
import { cssUses } from "./css.mjs";
import { elementFeatures } from "./html.mjs";

/**
 * @typedef {import("typescript/sync").Checker} Checker
 * @typedef {import("typescript/sync").Symbol} Named
 */

const LIBRARY = /\/lib\.[\w.]+\.d\.ts$/;
const BUILT_INS = family("javascript.builtins");
const TAKES_SELECTOR = /^api\.\w+\.(querySelector|querySelectorAll|matches|closest)$/;
// TypeScript keeps what several interfaces share in a mixin, such as ParentNode. The data lists it under each of them.
const SHARERS = ["Element", "HTMLElement", "Document", "Window", "Navigator", "Response", "HTMLButtonElement"];

/** @param {ast.SourceFile} file @param {Checker} checker @returns {import("./baseline.mjs").Use[]} */
export function scriptUses(file, checker) {
  /** @type {ast.Identifier[]} */
  const names = [];
  /** @param {ast.Node} node */
  const gather = (node) => {
    if (ast.isIdentifier(node)) names.push(node);
    if (!ast.isTypeReferenceNode(node)) node.forEachChild(gather);
  };
  gather(file);
  const symbols = checker.getSymbolAtLocation(names);
  return names.flatMap((name, at) => {
    const features = featuresOf(name, symbols[at], checker);
    const user = isMember(name) ? name.parent : name;
    const call = user.parent;
    if ((ast.isCallExpression(call) || ast.isNewExpression(call)) && call.expression === user) {
      const given = [...(call.arguments ?? [])];
      features.push(
        ...(name.text === "h" ? madeByH(given) : features.flatMap((each) => ofArguments(each, given, checker))),
      );
    }
    return features.map((feature) => ({ line: file.getLineAndCharacterOfPosition(name.end).line + 1, feature }));
  });
}

/** @param {ast.Identifier} name */
function isMember(name) {
  return ast.isPropertyAccessExpression(name.parent) && name.parent.name === name;
}

/** @param {Named} symbol */
function isBuiltIn(symbol) {
  return symbol.declarations.some(({ path }) => LIBRARY.test(path));
}

/** @param {ast.Identifier} name @param {Named | undefined} symbol @param {Checker} checker @returns {string[]} */
function featuresOf(name, symbol, checker) {
  if (!symbol) return isMember(name) && ast.isCallExpression(name.parent.parent) ? untyped(name.text) : [];
  const { parent } = name;
  if (ast.isBindingElement(parent) && ast.isObjectBindingPattern(parent.parent) && !parent.propertyName) {
    symbol = checker.getPropertyOfType(checker.getTypeAtLocation(parent.parent), name.text) ?? symbol;
  }
  if (!isBuiltIn(symbol)) return [];
  // A member of a union, such as `string | number[]`, has a root in each.
  return checker.getRootSymbols(symbol).flatMap((root) => listedAs(checker.getFullyQualifiedName(root)));
}

/** A method of something of type `any` may be that of an array, a string or a promise. @param {string} method */
function untyped(method) {
  return BUILT_INS.filter((each) =>
    ["Array", "String", "Promise"].some((owner) => each.endsWith(`builtins.${owner}.${method}`)),
  );
}

/** @param {string} qualified TypeScript's name, such as `ReadonlyArray.at` or `ObjectConstructor.hasOwn` */
function listedAs(qualified) {
  const path = qualified
    .replace(/^Readonly|Constructor(?=\.)/g, "")
    .replace(/^\w+Array\./, "TypedArray.")
    .replace("IteratorObject", "Iterator");
  const member = path.split(".").at(-1) ?? "";
  if (member === "addEventListener") return ["api.EventTarget.addEventListener"]; // each interface declares it anew
  const spellings = [member, `${member}_static`, `${member.replace(/^on/, "")}_event`];
  const owner = path.slice(0, -member.length - 1);
  const isMixin = !entryOf(`api.${owner}`) && !entryOf(`javascript.builtins.${owner}`);
  const homes = owner ? [`javascript.builtins.${owner}`, `api.${owner}`] : ["javascript.builtins"];
  if (isMixin || owner === "Window") homes.push("api", ...SHARERS.map((each) => `api.${each}`));
  return homes
    .flatMap((home) => spellings.map((each) => `${home}.${each}`))
    .filter(entryOf)
    .slice(0, 1);
}

/** The options, events and selectors that a call names. @param {string} feature @param {ast.Expression[]} given @param {Checker} checker */
function ofArguments(feature, given, checker) {
  const types = checker.getTypeAtLocation(given);
  const text = types[0]?.isStringLiteralType() ? types[0].value : "";
  if (TAKES_SELECTOR.test(feature)) return cssUses(text, "selectorList").map((use) => use.feature);
  if (feature.endsWith(".createElement")) return elementFeatures(text, []);
  const events = feature.endsWith(".addEventListener")
    ? SHARERS.map((each) => `api.${each}.${text}_event`)
        .filter(entryOf)
        .slice(0, 1)
    : [];
  const taker = feature
    .replace(/Date\.toLocale\w+$/, "Intl.DateTimeFormat")
    .replace(/Number\.toLocaleString$/, "Intl.NumberFormat");
  const constructing = `${taker}.${taker.split(".").at(-1)}`;
  const below = family(entryOf(constructing) ? constructing : taker).filter((each) =>
    /_(parameter|option)$/.test(each),
  );
  const options = below.length
    ? types.flatMap((type) => checker.getPropertiesOfType(type)).filter((each) => !isBuiltIn(each))
    : [];
  return [
    ...events,
    ...below.filter((each) => options.some(({ name }) => new RegExp(`[._]${name}_[a-z]+$`).test(each))),
  ];
}

/** The arguments of `h` in `web/lib/dom.js`. @param {ast.Expression[]} given */
function madeByH([tag, props]) {
  const textOf = (/** @type {ast.Node | undefined} */ node) => (node && ast.isStringLiteral(node) ? node.text : "");
  const attributes = propertiesOf(props);
  const styles = propertiesOf(attributes.find(([name]) => name === "style")?.[1]);
  const sheet = styles.map(([name, value]) => `${name}: ${textOf(value) || 0}`).join(";");
  return [
    ...elementFeatures(
      textOf(tag),
      attributes.map(([name, value]) => [name, textOf(value)]),
    ),
    ...cssUses(sheet, "declarationList").map(({ feature }) => feature),
  ];
}

/** @param {ast.Node | undefined} node @returns {[string, ast.Node | undefined][]} */
function propertiesOf(node) {
  if (!node || !ast.isObjectLiteralExpression(node)) return [];
  return [...node.properties].flatMap((each) => {
    if (ast.isSpreadAssignment(each) || !("text" in each.name)) return [];
    return [[each.name.text, ast.isPropertyAssignment(each) ? each.initializer : undefined]];
  });
}
