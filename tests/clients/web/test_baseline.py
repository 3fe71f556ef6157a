"""The check of the oldest supported browsers, given samples that it must refuse and samples that it must pass."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[3]
H = "const h = (...parts) => parts;"

# A file's name, its text, and what the check must say of it.
TOO_NEW = [
    ("static_block.js", "class A { static { A.b = 1; } }", "too new syntax"),
    ("top_level_await.js", "export const a = await fetch('/');", "too new syntax"),
    ("lookbehind.js", "export const a = /(?<=a)b/;", "too new syntax"),
    ("regex_flag.js", "export const a = /a/d;", "too new syntax"),
    ("too_old.js", "var a = () => 1;", "too new syntax"),
    ("array.js", "[1].at(-1);", "Array.at needs safari_ios 15.4, safari 15.4, chrome 92"),
    ("union.js", "/** @param {string | readonly number[]} a */ export const b = (a) => a.at(0);", "Array.at"),
    ("untyped.js", "JSON.parse('[]').toSorted();", "Array.toSorted"),
    ("static.js", "Object.hasOwn({}, 'a');", "Object.hasOwn"),
    ("destructured.js", "export const { hasOwn } = Object;", "Object.hasOwn"),
    ("intl.js", "new Intl.Segmenter();", "Intl.Segmenter"),
    ("option.js", "new Intl.NumberFormat('en', { roundingMode: 'ceil' });", "roundingMode"),
    ("date_option.js", "new Date().toLocaleString('en', { dayPeriod: 'long' });", "dayPeriod"),
    ("global.js", "structuredClone(1);", "api.structuredClone"),
    ("window.js", "window.structuredClone(1);", "api.structuredClone"),
    ("interface.js", "new BroadcastChannel('a');", "api.BroadcastChannel"),
    ("mixin.js", "document.body.replaceChildren();", "api.Element.replaceChildren"),
    ("method.js", "document.forms[0].requestSubmit();", "requestSubmit"),
    ("dom_static.js", "AbortSignal.timeout(1);", "timeout_static"),
    ("dom_option.js", "addEventListener('click', alert, { signal: new AbortController().signal });", "signal"),
    ("event.js", "document.body.addEventListener('scrollend', alert);", "scrollend_event"),
    ("query.js", "const a = 'p:has(b)'; document.querySelector(a);", "selectors.has"),
    ("element.js", f"{H} h('dialog');", "html.elements.dialog"),  # it is tolerated in other files
    ("attribute.js", f"{H} h('p', {{ inert: true }});", "inert"),
    ("style.js", f"{H} h('p', {{ style: {{ rotate: '1deg' }} }});", "properties.rotate"),
    ("element.html", "<search></search>", "html.elements.search"),
    ("attribute.html", "<p{% if a > 1 %} popover{% endif %}>", "popover"),
    ("property.css", "a { inset: 0 }", "properties.inset"),
    ("value.css", "a { overflow-wrap: anywhere }", "overflow-wrap.anywhere"),
    ("function.css", "a { color: color-mix(in srgb, red, blue) }", "color-mix"),
    ("unit.css", "a { --b: calc(100dvh - 1px) }", "viewport_percentage_units_dynamic"),
    ("prefixed.css", "a { appearance: none }", "properties.appearance"),
    ("selector.css", "a:is(b, i) { top: 0 }", "selectors.is"),
    ("not.css", "a:not(b, i) { top: 0 }", "not.selector_list"),
    ("in_a_list.css", "a:hover, a:focus-visible { top: 0 }", "takes the other selectors"),
    ("nesting.css", "a { & b { top: 0 } }", "nesting"),
    ("at_rule.css", "@layer a { b { top: 0 } }", "at-rules.layer"),
    ("range.css", "@media (width < 1px) { a { top: 0 } }", "range_syntax"),
    ("other_guard.css", "@supports (height: 1dvh) { a { inset: 0 } }", "properties.inset"),
    ("after_guard.css", "@supports (inset: 0) { a { top: 0 } } a { inset: 0 }", "properties.inset"),
]
FINE = {
    "fine.js": "class A { #b() {} at() {} } let c; c ??= new A().at()?.d; 'a'.replaceAll(/\\p{L}/gu, '');",
    "fine.css": "@supports selector(:has(*)) { a:has(b) { gap: 0 } } a:not(.b):focus-visible { top: min(1vh, 1px) }",
    "fine.html": '<details open style="--a: {{ b }}"></details>',
}


def test_each_kind_of_new_feature_fails_the_check_and_old_ones_pass(tmp_path):
    for name, text, *_ in [*TOO_NEW, *FINE.items()]:
        (tmp_path / name).write_text(f"{text}\nexport {{}};" if name.endswith(".js") and name != "too_old.js" else text)
    check = ["node", ROOT / "scripts/baseline/check.mjs", "."]
    verdict = subprocess.run(check, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (verdict.returncode, verdict.stderr) == (1, "")
    lines = verdict.stdout.splitlines()
    missed = [name for name, _, said in TOO_NEW if not any(at.startswith(f"{name}:") and said in at for at in lines)]
    assert missed == []
    assert [line for line in lines if line.startswith("fine.")] == []
