// Lays out a keepsake, or one part of a long one. `data.page` is the number of its first page.
#import "page.typ": *

// A game's look replaces any of these.
#let plain = (
  margin: 24mm,
  text: (size: 11pt),
  chapter: words => text(size: 20pt, words),
  section: words => text(size: 13pt, words),
  aloud: words => pad(left: 1.5em, emph(words)),
  loud: strong,
  quiet: words => text(fill: grey, words),
  bold: 200,
  columns: none,
  column-title: strong,
  cell: words => words,
  last-column: left,
  cover: body => [#title(data.title) #emph(data.subtitle) #body],
)

#let remark(words) = text(size: 9pt, fill: grey, style: "normal")[ #words]

#let passage(look, it) = {
  let words = if it.lead == "" { it.text } else { strong(it.lead + ":") + " " + it.text }
  if it.struck { words = strike(words, stroke: 0.6pt) + remark(data.undone) }
  if it.note != "" { words += remark(it.note) }
  if it.tone == "body" { par(words) } else { block(width: 100%, look.at(it.tone)(words)) }
}

#let drawn(look, it) = {
  let size = (mark: (height: 4mm), emblem: (height: 24mm), chart: (width: 88%), picture: (width: 100%, height: 75mm, fit: "contain")).at(it.size)
  block(width: 100%, breakable: false, {
    if it.caption != none { pad(top: 0.8em, passage(look, it.caption)) }
    block(above: 0.3em, width: 100%, align(center, picture(it.svg, alt: it.alt, ..size)))
  })
}

#let tabled(look, it) = table(
  columns: if look.columns == none { it.head.len() } else { look.columns },
  inset: (x: 0.3em, y: 0.45em),
  align: (x, _) => horizon + if x == it.head.len() - 1 { look.last-column } else { left },
  stroke: (_, y) => (bottom: if y == 0 { 0.6pt } else { 0.25pt + grey }),
  table.header(..it.head.map(look.column-title)),
  ..it.rows.join().map(cell => if type(cell) == str { (look.cell)(cell) } else { drawn(look, cell) }),
)

#let layouts = (
  passage: passage,
  figure: drawn,
  grid: tabled,
  heading: (_, it) => heading(level: it.level, it.text),
)

#let set-book(own) = {
  let look = plain + own
  let set-out(blocks) = for each in blocks { layouts.at(each.type)(look, each) }
  let headed(above, below, how) = it => block(
    above: above,
    below: below,
    sticky: true,
    width: 100%,
    how(it.body),
  )
  show: groundwork
  set text(..look.text)
  set strong(delta: look.bold)
  set par(leading: 0.6em, spacing: 0.95em)
  set block(spacing: 0.95em)
  set page(
    paper: paper,
    margin: look.margin,
    footer: context align(center, text(size: 9pt, fill: grey, str(here().page() + data.page - 1))),
  )
  show heading: set text(weight: "regular")
  show heading.where(level: 1): headed(2em, 1.1em, look.chapter)
  show heading.where(level: 2): headed(1.9em, 0.9em, look.section)
  if data.page == 1 { (look.cover)(set-out(data.cover)) }
  set-out(data.blocks)
}
