<style>
:root { --ink: #1d2430; --muted: #566070; --rule: #dde1e7; --link: #1b62a0; color-scheme: light; }
* { box-sizing: border-box; }
body { max-width: 1240px; margin: 0 auto; padding: 40px 24px; background: #fff; color: var(--ink);
  font: 16px/1.5 Roboto, "Segoe UI", "Helvetica Neue", Arial, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 2.2rem; line-height: 1.15; margin: 0 0 .8rem; }
h2 { font-size: 1.5rem; line-height: 1.25; margin: 3rem 0 .8rem; padding-top: .8rem; border-top: 2px solid var(--ink); }
h3 { font-size: 1.12rem; line-height: 1.3; margin: 1.8rem 0 .3rem; }
p, ul { max-width: 760px; margin: .5rem 0; }
a { color: var(--link); }
pre { padding: .7rem 1rem; background: #f3f5f8; white-space: pre-wrap; }
.kind { margin: 0 0 .3rem; color: var(--muted); font-size: .85rem; letter-spacing: .08em; text-transform: uppercase; }
.small { margin: .2rem 0; color: var(--muted); font-size: .85rem; }
.files a { margin-left: .5em; }
a.files { white-space: nowrap; }
footer.small { margin-top: 3rem; }

#findings > h2 { margin-top: 1rem; }
#findings > h2 + p { max-width: 960px; font-size: 1.2rem; line-height: 1.4; }
#findings > figure, .picture { margin: 1.2rem 0 1.6rem; }
.picture h3 { margin-top: 0; }
.finding { max-width: 780px; margin: .8rem 0; padding: .1rem 0 .1rem 1rem; border-left: 5px solid #8b93a1; break-inside: avoid; }
.finding p { margin: 0; }
.finding .tone { color: var(--muted); font-size: .75rem; font-weight: bold; letter-spacing: .06em; text-transform: uppercase; }
.finding.fail { border-color: #a5301b; }
.finding.fail .tone { color: #a5301b; }
.finding.undecided { border-left: 5px dotted #d9861c; }
.finding.uneven, .finding.change { border-color: #d9861c; }
.finding.pass { border-color: #2f7fc1; }

nav ol { margin: 0; padding: 0; columns: 320px; column-gap: 32px; list-style: none; }
nav ol > li { break-inside: avoid-column; margin-bottom: .6rem; font-weight: bold; }
nav ul li { break-inside: avoid; }
nav ul { break-before: avoid; margin: 0; padding-left: 1.1rem; font-size: .92rem; font-weight: normal; }
nav a { text-decoration: none; }
nav a:hover { text-decoration: underline; }

figure { margin: 2.4rem 0; }
figure h3 { margin-top: 0; }
.pair { display: flex; flex-wrap: wrap; gap: 16px 36px; align-items: flex-start; margin: .9rem 0 .5rem; }
.chart { flex: 1 1 520px; max-width: 620px; min-width: 0; }
.chart svg { display: block; width: 100%; height: auto; }
.narrow { display: none; max-width: 400px; }
.numbers { flex: 0 1 auto; max-width: 100%; }
.numbers .figures tbody th { max-width: 16em; }
.numbers .small { width: 0; min-width: 100%; }
details { margin: 1rem 0; }
summary { color: var(--link); cursor: pointer; }

.scroll { max-width: 100%; overflow-x: auto; }
table { border-collapse: collapse; font-size: .85rem; line-height: 1.3; font-variant-numeric: tabular-nums; }
th, td { padding: .22rem .55rem; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: baseline; }
tr > :first-child { padding-left: 0; }
thead th { border-bottom-color: var(--ink); vertical-align: bottom; }
tbody th { font-weight: normal; }
.figures th, .figures td { max-width: 22em; overflow-wrap: break-word; }
.figures thead th { max-width: 14em; }
.figure { text-align: right; }
td.figure, .short { white-space: nowrap; }
.span th, .span td { border: 0; color: var(--muted); font-weight: normal; text-align: center; }
.words { font-size: .9rem; }
.words th, .words td { max-width: 30em; padding-block: .4rem; overflow-wrap: break-word; }

@media screen and (max-width: 520px) {
  body { padding: 20px 16px; }
  h1 { font-size: 1.7rem; }
  h2 { font-size: 1.3rem; }
  .wide, .words thead, .words td:empty { display: none; }
  .narrow, .words, .words tbody, .words tr, .words th, .words td { display: block; }
  .words tr { padding: .5rem 0; border-bottom: 1px solid var(--rule); }
  .words th, .words td { padding: 0; border: 0; }
  .words tbody th { font-weight: bold; }
  .words td::before { content: attr(data-heading) ": "; color: var(--muted); }
  .figures { font-size: .8rem; }
  td.figure.long { white-space: normal; }
  .figures th, .figures td { padding-inline: .35rem; }
  .crowded { width: 100%; }
  .crowded thead tr:not(.span), .crowded td:empty { display: none; }
  .crowded tr { display: flex; flex-wrap: wrap; gap: 0 .9rem; padding: .4rem 0; border-bottom: 1px solid var(--rule); }
  .crowded th, .crowded td, .crowded td.figure { max-width: 100%; padding: 0; border: 0; text-align: left; white-space: normal; }
  .crowded tbody th { width: 100%; font-weight: bold; }
  .crowded td::before { content: attr(data-heading) " "; color: var(--muted); }
}

@page { margin: 16mm; }
@media print {
  html { font-size: 13px; }
  body { max-width: none; padding: 0; font-size: 1rem; }
  a { color: inherit; text-decoration: none; }
  .files, details:not([open]) { display: none; }
  h2, h3, figcaption, h2 + p { break-after: avoid; }
  nav, h2, h3, p, li, figure, .chart, tr, #reproducing { break-inside: avoid; }
  .figures { font-size: .75rem; }
  figure { margin: 1.6rem 0; }
  .pair { gap: 10px 20px; }
  .wide { display: none; }
  .narrow { display: block; }
  .chart { flex: 0 0 330px; }
  .numbers { flex: 1 1 min-content; }
  .scroll { overflow: visible; }
  td.figure.long { white-space: normal; }
}
</style>
