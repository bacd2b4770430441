<style>
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --ink: #1b2230; --muted: #566072; --line: #dde1e8;
  --good: #17704a; --bad: #b3261e; --warn: #855a00; --calm: #2a62b8;
  --good-rgb: 34 160 104; --bad-rgb: 226 72 60; --warn-rgb: 230 165 20; --calm-rgb: 66 133 234;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #12151b; --card: #1b2029; --ink: #e8ebf1; --muted: #a3adbd; --line: #313947;
    --good: #62d3a0; --bad: #ff9188; --warn: #f0c15c; --calm: #8ab6fa;
  }
}
* { box-sizing: border-box; }
html { scroll-padding-top: 3.5rem; }
body { max-width: 72rem; margin: 0 auto; padding: 2rem 1.25rem; background: var(--page); color: var(--ink); font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1, h2, h3, h4 { margin: 0 0 .5rem; line-height: 1.25; }
h1 { font-size: 2rem; }
h2 { font-size: 1.3rem; }
h3 { font-size: 1.05rem; }
section:not(.card) > h3 { margin-top: 1.5rem; }
h4, figcaption, .command > span:first-child { display: block; margin: .9rem 0 .3rem; font-size: .85rem; font-weight: 700; color: var(--muted); }
p { margin: .4rem 0; }
a { color: var(--calm); }
:focus-visible { outline: 2px solid var(--calm); outline-offset: 2px; }
nav { position: sticky; top: 0; z-index: 2; display: flex; flex-wrap: wrap; gap: .1rem 1.25rem; margin: 0 -.25rem; padding: .6rem .25rem; background: var(--page); border-bottom: 1px solid var(--line); font-size: .9rem; white-space: nowrap; }
nav a[class] { color: var(--tone); font-weight: 700; text-decoration: none; }
section, footer { margin-top: 2.25rem; }
code, pre, .message, .stack { font: .84rem/1.5 ui-monospace, "DejaVu Sans Mono", monospace; }
pre { max-height: 26rem; margin: .25rem 0 0; padding: .75rem; overflow: auto; white-space: pre-wrap; background: var(--page); border: 1px solid var(--line); border-radius: 6px; }
summary { margin-top: .75rem; cursor: pointer; }
.brand { margin: 0; color: var(--muted); font-size: .8rem; font-weight: 600; letter-spacing: .08em; text-transform: uppercase; }
.muted, dt { color: var(--muted); font-size: .9rem; font-weight: 400; }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.card, .scroll { margin: .75rem 0 0; background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
.card { padding: 1.1rem 1.35rem; }
.scroll { position: relative; overflow-x: auto; }
.bounded { max-height: 80vh; }
.bounded thead { position: sticky; top: 0; z-index: 1; background: var(--card); }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); gap: 0 1rem; }
.pair > * { min-width: 0; }

.verdict { margin-top: 1.5rem; border-left: 6px solid var(--tone); }
.verdict h2 { color: var(--tone); font-size: 1.6rem; }
.verdict p { white-space: pre-wrap; }
.pass { --tone: var(--good); }
.fail { --tone: var(--bad); }
.inconclusive { --tone: var(--warn); }
.neutral { --tone: var(--calm); }
.lead { font-size: 1.1rem; }
.figures { display: flex; flex-wrap: wrap; gap: .5rem 3rem; margin: 1rem 0; }
.figures dd { margin: 0; font-size: 1.5rem; font-weight: 600; }
.figures dd.rest { max-width: 14rem; color: var(--muted); font-size: .9rem; font-weight: 400; }
.facts { display: grid; grid-template-columns: fit-content(40%) minmax(0, 1fr); gap: .15rem 1.25rem; align-items: baseline; margin: .75rem 0 0; }
.facts dd { margin: 0; }
.terms dt { color: inherit; font-weight: 600; }
.glossary, .glossary dt { color: var(--muted); font-size: .85rem; }
.glossary dt { font-weight: 600; }
.names { display: flex; flex-wrap: wrap; gap: .15rem 1.25rem; margin: .4rem 0 0; padding: 0; list-style: none; }
.overview, .others { margin: 0; padding-left: 1.75rem; }
.overview li + li, .others li { margin-top: .6rem; }
.overview a { margin-right: .5rem; font-weight: 600; }
.overview code, .others code { display: block; font-size: .8rem; }
.others, .edits { font-size: .9rem; }
.edits { margin: 0 0 .6rem; }
.badge { padding: .05rem .45rem; color: var(--muted); border: 1px solid; border-radius: 1rem; font-size: .75rem; font-weight: 700; }
.badge.new { color: var(--card); background: var(--bad); print-color-adjust: exact; }
.near { color: var(--warn); font-weight: 700; }
.cause h3 .muted { margin-left: .5rem; }
.choices { display: grid; grid-template-columns: minmax(0, 1fr); gap: .5rem; margin-top: .6rem; }
.choices > div { padding: 0 0 .2rem .75rem; border-left: 3px solid var(--calm); }
.choices p { margin: 0; }
.mutant h4 { margin-top: 0; color: inherit; font-size: 1rem; }
.change { font: .84rem/1.6 ui-monospace, "DejaVu Sans Mono", monospace; }
.change del, .change ins { padding: .1rem .3rem; border-radius: 4px; }
.change del { background: rgb(var(--bad-rgb) / .14); text-decoration-color: rgb(var(--bad-rgb) / .5); }
.change ins { background: rgb(var(--good-rgb) / .16); text-decoration: none; }
.advice { padding-left: .75rem; border-left: 3px solid var(--calm); }
article:target, li:target { outline: 2px solid var(--calm); }
.cause h3, .failed { color: var(--bad); font-weight: 700; }
.message { padding: .5rem .75rem; background: rgb(var(--bad-rgb) / .1); border-radius: 6px; white-space: pre-wrap; }
.stack { margin: 0; padding-left: 1.5rem; list-style: none; }
.failure .facts { margin: .5rem 0; }
.reasons, .suspects { margin: 0; padding: 0; font-size: .9rem; }
.reasons li { padding: .15rem 0 .15rem .6rem; border-left: 2px solid var(--line); list-style: none; }
.reasons small { margin-left: .4rem; font-size: .75rem; }
.suspects { padding-left: 1.4rem; }
.suspects li + li { margin-top: .35rem; }
.suspects li:first-child .value { background: rgb(var(--warn-rgb) / .2); }
.part { font-weight: 700; }
.value { display: block; width: fit-content; margin-top: .15rem; padding: .1rem .5rem; background: var(--page); border-radius: 4px; white-space: pre-wrap; }
/* A hidden copy of the command gives its field the height that shows all of it. */
.grow { display: grid; }
.grow::after { content: attr(data-text); visibility: hidden; }
.grow::after, .grow textarea { grid-area: 1 / 1; min-width: 0; margin: 0; padding: .5rem .75rem; border: 1px solid var(--line); font: .84rem/1.5 ui-monospace, "DejaVu Sans Mono", monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
.grow textarea { overflow: hidden; color: inherit; background: var(--page); border-radius: 6px; resize: none; }

figure { display: flex; flex-direction: column; margin: 0; }
figcaption { margin-top: .4rem; }
.canvas { display: flex; flex: 1; max-height: 40rem; padding: .5rem; overflow: auto; background: var(--page); border: 1px solid var(--line); border-radius: 6px; }
.canvas > * { flex: none; margin: auto; }
.diagram { font: 12px ui-monospace, "DejaVu Sans Mono", monospace; fill: var(--ink); }
.diagram text { white-space: pre; }
.diagram .type { font-weight: 700; }
.diagram .path, .link text, marker { fill: var(--muted); }
.object rect { fill: var(--card); stroke: var(--muted); }
.object line { stroke: var(--line); }
.violating rect { stroke: var(--bad); stroke-width: 3; }
.violating .type { fill: var(--bad); }
.involved rect { stroke: var(--calm); stroke-width: 2; stroke-dasharray: 6 3; }
.involved .type { fill: var(--calm); }
.link polyline { fill: none; stroke: var(--muted); }
.link .refers { marker-end: url(#arrow); }
.link .holds { marker-start: url(#diamond); }

.chart { display: grid; grid-template-columns: max-content 1fr 1fr; gap: .3rem 1.5rem; align-items: center; font-size: .85rem; print-color-adjust: exact; }
.chart .number { text-align: right; font-weight: 600; }
.chart .none { color: var(--muted); font-style: italic; }
.axis { display: flex; justify-content: space-between; gap: .5rem; color: var(--muted); }
.bar { display: flex; align-items: center; }
.bar i { flex: none; height: 1rem; }
.bar small { margin-left: .4rem; color: var(--muted); }
.key { display: inline-block; width: .8rem; height: .8rem; margin-left: .5rem; vertical-align: -.1rem; }
i.good { background: rgb(var(--calm-rgb) / .75); }
i.bad { background: repeating-linear-gradient(135deg, var(--bad) 0 3px, rgb(var(--bad-rgb) / .35) 3px 6px); }
.track { position: relative; height: 1rem; border-right: 1px solid var(--line); background: linear-gradient(90deg, var(--line) 1px, transparent 1px) 0 0 / 25% 100%; }
.track i { position: absolute; top: 50%; transform: translateY(-50%); }
.range { height: 4px; min-width: 2px; background: var(--muted); border-radius: 2px; }
.dot { width: 8px; height: 8px; margin-left: -4px; background: var(--ink); border-radius: 50%; }

table { width: 100%; overflow-wrap: normal; border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; }
th, td { padding: .35rem .7rem; text-align: right; white-space: nowrap; }
thead th { color: var(--muted); font-size: .8rem; font-weight: 600; vertical-align: bottom; white-space: normal; }
tbody tr { border-top: 1px solid var(--line); }
tr:target { background: rgb(var(--calm-rgb) / .15); }
.text { text-align: left; }
.plot { table-layout: fixed; font-size: .85rem; print-color-adjust: exact; }
.plot tbody tr { border: 0; }
.plot th, .plot td { padding: .1rem .4rem; }
.plot tbody th { font-weight: 400; white-space: normal; overflow-wrap: anywhere; }
i.real { background: rgb(var(--warn-rgb) / .85); }
.why { min-width: 16rem; color: var(--muted); font-style: italic; text-align: left; white-space: normal; }
.heat.bad { --heat: var(--bad-rgb); }
.heat.calm { --heat: var(--calm-rgb); }
.heat td:not(.text), .heat thead th:not(.text) { text-align: center; }
.s0 { color: var(--muted); }
.s1 { background: rgb(var(--heat) / .14); }
.s2 { background: rgb(var(--heat) / .28); }
.s3 { background: rgb(var(--heat) / .42); }
.s4 { background: rgb(var(--heat) / .56); }
.heat:not(.crowded) thead span { display: inline-block; width: max-content; max-width: 11rem; }
.crowded th, .crowded td { padding-inline: .35rem; }
.crowded thead span { display: inline-block; max-height: 14rem; text-align: left; writing-mode: vertical-rl; rotate: 180deg; }
.listing tbody tr { border: 0; scroll-margin-top: 7rem; }
.listing tbody th, .listing td { width: 1%; padding-block: 0; color: var(--muted); font-size: .8rem; font-weight: 400; }
.listing td.text { width: auto; color: var(--ink); }
.listing code { white-space: pre; tab-size: 4; }
.listing em, .listing strong { margin-left: 1rem; font-weight: 600; }
.covered { background: rgb(var(--good-rgb) / .13); }
.partly { background: rgb(var(--warn-rgb) / .2); }
.uncovered { background: rgb(var(--bad-rgb) / .18); }
.listing .suspect th { color: var(--card); background: var(--bad); font-weight: 700; print-color-adjust: exact; }
.listing tr:target { background: rgb(var(--calm-rgb) / .2); outline: 2px solid var(--calm); outline-offset: -2px; }
.survivor { background: rgb(var(--calm-rgb) / .1); }

@media (max-width: 60rem) {
  html { scroll-padding-top: 5.5rem; }
}
@media (max-width: 40rem) {
  nav { column-gap: .8rem; padding-block: .4rem; font-size: .8rem; }
  .cause h3 .muted, .overview .muted { display: block; margin: 0; }
  body { padding: 1.25rem .75rem; }
  h1 { font-size: 1.6rem; }
  .card { padding: .85rem; }
  .figures { gap: .5rem 1.75rem; }
  .figures dd { font-size: 1.25rem; }
  .chart { column-gap: .6rem; overflow-wrap: normal; }
  .terms { display: block; }
  .terms dd + dt { margin-top: .5rem; }
}
@media print {
  nav { display: none; }
  .bounded { max-height: none; }
}
</style>
