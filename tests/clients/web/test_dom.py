"""`dom.js` in a real browser."""

import pytest


@pytest.fixture
def dom(script):
    async def run(body):
        start = """const root = document.body, draw = (...all) => patch(root, ...all), first = () => root.firstChild;
            const frame = () => new Promise(requestAnimationFrame);"""
        return await script("/lib/dom.js", "h, patch, coalesced", start + body)

    return run


async def test_text_is_never_markup_and_blanks_are_left_out(dom):
    got = await dom("""draw(h("p", { title: '"><i>' }, "<b>Ann</b>", null, false, "", [[0]]));
        return [first().childElementCount, first().textContent, first().title];""")
    assert got == [0, "<b>Ann</b>0", '"><i>']


async def test_attributes_styles_and_handlers_come_and_go(dom):
    got = await dom("""const clicks = [];
        draw(h("p", { hidden: true, "aria-pressed": false, style: { "--a": "1" }, onclick: () => clicks.push(1) }));
        const before = first().outerHTML;
        for (const props of [{ hidden: false, onclick: () => clicks.push(2) }, null]) {
          draw(h("p", props));
          first().click();
        }
        return [before, first().outerHTML, clicks];""")
    assert got == ['<p hidden="" aria-pressed="false" style="--a: 1;"></p>', '<p style=""></p>', [2]]


async def test_keyed_elements_move_and_keep_the_focus(dom):
    got = await dom("""const list = (keys) => draw([...keys].map((key) => h("input", { key, title: key })));
        list("abc");
        const [a, , c] = root.children;
        c.focus();
        list("cda");
        const order = [...root.children].map((each) => each.title).join("");
        return [order, root.lastChild === a, document.activeElement === c];""")
    assert got == ["cda", True, True]


async def test_a_custom_element_keeps_its_own_inside_and_svg_is_svg(dom):
    got = await dom("""draw(h("own-thing"));
        first().append("inside");
        draw(h("own-thing", { left: 2 }));
        return [first().outerHTML, h("circle") instanceof SVGElement];""")
    assert got == ['<own-thing left="2">inside</own-thing>', True]


async def test_a_box_whose_tick_is_refused_is_unticked_again(dom):
    got = await dom("""const box = () => draw(h("input", { type: "checkbox", checked: false }));
        box();
        first().click();
        const clicked = first().checked;
        box();
        return [clicked, first().checked];""")
    assert got == [True, False]


async def test_a_value_that_changes_under_the_focus_shows_when_the_focus_leaves(dom):
    got = await dom("""draw(h("input", { value: "old" }));
        first().focus();
        draw(h("input", { value: "new" }));
        const focused = first().value;
        first().blur();
        await frame();
        return [focused, first().value];""")
    assert got == ["old", "new"]


async def test_the_last_key_is_not_lost_when_the_focus_leaves_before_the_next_drawing(dom):
    got = await dom("""let typed = "";
        const redraw = coalesced(() => draw(h("input", { value: typed })));
        draw(h("input", { value: typed }));
        first().focus();
        first().value = typed = "4S";
        redraw();
        first().blur();
        const atOnce = first().value;
        await frame();
        return [atOnce, first().value];""")
    assert got == ["4S", "4S"]


async def test_a_default_is_only_where_a_control_starts(dom):
    got = await dom("""const box = () => h("input", { type: "checkbox", defaultChecked: true });
        const form = (start) => draw(h("input", { defaultValue: start }), box());
        const held = () => [first().value, root.lastChild.checked];
        form("3");
        const seen = [held()];
        first().value = "typed";
        root.lastChild.click();
        for (const start of ["3", "4"]) {
          form(start);
          seen.push(held());
        }
        return seen;""")
    assert got == [["3", True], ["typed", False], ["4", False]]


async def test_a_menu_shows_its_value_once_the_option_is_there(dom):
    got = await dom("""const option = (value) => h("option", { value, key: value });
        const menu = (...all) => draw(h("select", { value: "b" }, all.map(option)));
        menu("a");
        menu("a", "b");
        return first().value;""")
    assert got == "b"


async def test_many_calls_give_one_drawing(dom):
    got = await dom("""let drawn = 0;
        const redraw = coalesced(() => drawn++);
        for (const _ of "ab") {
          redraw();
          redraw();
          await frame();
        }
        return drawn;""")
    assert got == 2


@pytest.mark.parametrize(
    ("tag", "props", "event"),
    [
        ("input", "{ oninput: add }", "input"),
        ("select", "{ onchange: add }", "change"),
        ("input", "{ type: 'checkbox', onchange: add }", "change"),
        ("button", "{ type: 'button', onclick: add }", "click"),
    ],
)
async def test_a_second_edit_within_one_frame_builds_on_the_first(dom, tag, props, event):
    got = await dom(f"""let count = 0;
        const show = () => {{
          const shown = count, add = () => redraw((count = shown + 1));
          draw(h("{tag}", {props}), h("a", {{ href: `#${{shown}}` }}));
        }};
        const redraw = coalesced(show);
        show();
        for (const _ of "ab") first().dispatchEvent(new Event("{event}", {{ bubbles: true }}));
        return [count, root.lastChild.hash];""")
    assert got == [2, "#2"]
