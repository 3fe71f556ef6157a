"""The page's style sheet: light, dark and on paper."""

STYLE = """
:root { color-scheme: light dark; --paper: #f6f4ee; --card: #fff; --ink: #1d2421; --soft: #56615b; --rule: #e2dfd5;
  --felt: #12503c; --link: #0f5c43; --red: #bb1f2c; --tint: #e9f2ec; --gold: #f6dc8e; }
@media screen and (prefers-color-scheme: dark) { :root { --paper: #111614; --card: #1a211e; --ink: #e9ece8;
  --soft: #a3aea8; --rule: #2d3733; --link: #83d6b4; --red: #ff8d8d; --tint: #20302a; } }
* { box-sizing: border-box; }
html { scroll-padding-top: 4rem; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 1rem/1.45 system-ui, sans-serif; }
header { background: var(--felt); color: #fff; padding: 2.5rem 0 2rem; }
header p { margin: .4rem 0 0; }
header > *, nav > div, main, footer { max-width: 72rem; margin-inline: auto !important; padding-inline: 1rem; }
h1, h2 { font-family: Georgia, "Times New Roman", serif; font-weight: 600; line-height: 1.15; }
h1 { font-size: clamp(1.7rem, 5vw, 2.7rem); margin-block: 0; overflow-wrap: anywhere; }
h2 { font-size: 1.7rem; margin: 2.4rem 0 1rem; }
h3 { font-size: 1.1rem; margin: 0 0 .6rem; overflow-wrap: anywhere; }
h3 small, td small { color: var(--soft); font-size: .85rem; font-weight: 400; }
td small { display: block; }
.status { display: inline-block; padding: .1rem .7rem; border: 1px solid; border-radius: 1rem; font-size: .9rem; }
.status.provisional { background: var(--gold); border-color: var(--gold); color: #3a2c00; font-weight: 600; }
nav { position: sticky; top: 0; z-index: 1; background: var(--card); border-bottom: 1px solid var(--rule); }
nav > div { display: flex; gap: 1.5rem; overflow-x: auto; white-space: nowrap; }
nav a { padding: .75rem 0; font-weight: 600; }
a { color: var(--link); text-decoration: none; }
a:hover, a:focus-visible { text-decoration: underline; }
article { background: var(--card); border: 1px solid var(--rule); border-radius: .7rem; padding: 1rem; min-width: 0; }
article:target { outline: 2px solid var(--link); }
.list, .grid { display: grid; gap: 1rem; grid-template-columns: minmax(0, 1fr); align-items: start; }
.grid { grid-template-columns: repeat(auto-fill, minmax(min(31rem, 100%), 1fr)); }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th { color: var(--soft); font-size: .8rem; font-weight: 600; text-align: left; white-space: nowrap; }
th, td { padding: .3rem .5rem; }
td { border-top: 1px solid var(--rule); }
tbody tr:hover { background: var(--tint); }
.n { text-align: right; white-space: nowrap; width: 1%; }
.grid table, .board table { font-size: .92rem; }
#ranking td { padding-block: .5rem; }
#ranking td:first-child, #ranking b { font-weight: 700; }
.whole { white-space: nowrap; }
.seat { display: inline-block; width: 2.4em; color: var(--soft); font-size: .8rem; }
.red { color: var(--red); }
.bar { display: inline-block; width: 4rem; height: .45rem; margin-left: .6rem; border-radius: 1rem;
  background: linear-gradient(90deg, var(--link) var(--share), var(--rule) 0); vertical-align: middle; }
.jump { display: flex; flex-wrap: wrap; gap: .35rem; margin-bottom: 1rem; }
.jump a { min-width: 2.5rem; padding: .45rem; border: 1px solid var(--rule); border-radius: .4rem;
  background: var(--card); text-align: center; }
.board { display: flex; flex-wrap: wrap; gap: 1rem 2rem; align-items: start; }
.board > .scroll { flex: 1 1 30rem; }
.deal { flex: 0 1 21rem; }
.hands { display: grid; grid-template: ". N ." "W C E" ". S ." / 1fr 1fr 1fr; gap: .3rem; align-items: center;
  line-height: 1.3; white-space: nowrap; letter-spacing: .03em; }
.hands span { display: inline-block; width: 1.1em; }
.N { grid-area: N; } .E { grid-area: E; } .S { grid-area: S; } .W { grid-area: W; }
.compass { grid-area: C; display: grid; grid-template: ". N ." 1fr "W C E" 1fr ". S ." 1fr / 1fr 1fr 1fr;
  width: 4.8rem; height: 4.8rem; border-radius: .5rem; overflow: hidden; background: var(--felt); color: #fff;
  font-size: .8rem; }
.compass > * { display: grid; place-items: center; }
.compass .vulnerable { background: #bb1f2c; }
.deal table { margin-top: .8rem; }
.deal th, .deal td { padding-block: .1rem; }
.deal p { margin: .4rem .5rem 0; font-size: .92rem; }
footer { padding-block: 2.5rem; color: var(--soft); font-size: .9rem; }
@media (max-width: 40rem) { .bar { display: none; } th, td { padding-inline: .3rem; } article { padding: .7rem; }
  .board > .scroll :is(th, td):nth-child(4) { display: none; } .grid table, .board table { font-size: .82rem; } }
@media print { nav, .jump, .bar { display: none; } body { background: none; font-size: 10pt; }
  header { background: none; color: inherit; padding: 0; } article { break-inside: avoid; }
  #ranking article { break-inside: auto; } .compass { print-color-adjust: exact; } }
"""
