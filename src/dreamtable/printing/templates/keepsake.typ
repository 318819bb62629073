// A keepsake, or one part of a long one. `data.page` is the number of its first page.
#import "page.typ": *
#import "/games/tears/printing/templates/style.typ" as candlelit
#import "/games/dreamscapes/printing/templates/style.typ" as dossier

#show: groundwork

#let looks = (
  plain: (
    margin: 24mm,
    text: (size: 11pt),
    chapter: words => text(size: 20pt, words),
    section: words => text(size: 13pt, words),
    aloud: words => pad(left: 1.5em, emph(words)),
    loud: strong,
    quiet: words => text(fill: grey, words),
    cover: body => [#title(data.title) #emph(data.subtitle) #body],
  ),
  candlelit: (
    margin: (x: 38mm, top: 32mm, bottom: 34mm),
    text: (size: 12pt, number-type: "old-style"),
    chapter: words => align(center, text(size: 21pt, words) + v(-0.3em) + candlelit.flourish()),
    section: words => align(center, text(size: 13.5pt, emph(words))),
    aloud: words => pad(x: 2em, y: 0.3em, emph(words)),
    loud: words => align(center, text(size: 13pt, words)),
    quiet: words => align(center, text(size: 10pt, fill: grey, words)),
    cover: body => page(background: pad(12mm, candlelit.border), footer: none, align(
      center + horizon,
      {
        title(text(size: 38pt, weight: "regular", data.title))
        v(3mm)
        candlelit.flourish()
        block(above: 1.4em, below: 18mm, text(size: 14pt, emph(data.subtitle)))
        set par(spacing: 2.2em)
        set block(spacing: 2.2em)
        body
      },
    )),
  ),
  dossier: (
    margin: (x: 22mm, top: 20mm, bottom: 24mm),
    text: (font: typewriter, size: 9.5pt),
    chapter: words => block(width: 100%, stroke: (top: 2pt), inset: (top: 0.8em), dossier.display(
      words,
      size: 17pt,
    )),
    section: words => box(fill: black, inset: (x: 5pt, y: 3.5pt), text(fill: white, dossier.caption(
      words,
      size: 9pt,
    ))),
    aloud: words => pad(left: 1.5em, y: 0.2em, text(font: serif, size: 11.5pt, emph(words))),
    loud: strong,
    quiet: words => text(fill: grey, words),
    cover: body => {
      show heading: it => it.body
      dossier.masthead(data.subtitle, data.title, [MOST SECRET])
      v(3mm)
      body
    },
  ),
)
#let look = looks.at(data.look)

#set text(..look.text)
#set strong(delta: if data.look == "dossier" { 300 } else { 200 })
#set par(leading: 0.6em, spacing: 0.95em)
#set block(spacing: 0.95em)
#set page(
  paper: paper,
  margin: look.margin,
  footer: context align(center, text(size: 9pt, fill: grey, str(here().page() + data.page - 1))),
)
#show heading: set text(weight: "regular")
#show heading.where(level: 1): it => block(above: 2em, below: 1.1em, sticky: true, width: 100%, (
  look.chapter
)(it.body))
#show heading.where(level: 2): it => block(above: 1.9em, below: 0.9em, sticky: true, width: 100%, (
  look.section
)(it.body))

#let remark(words) = text(size: 9pt, fill: grey, style: "normal")[ #words]

#let passage(it) = {
  let words = if it.lead == "" { it.text } else { strong(it.lead + ":") + " " + it.text }
  if it.struck { words = strike(words, stroke: 0.6pt) + remark[(undone)] }
  if it.note != "" { words += remark(it.note) }
  if it.tone == "body" { par(words) } else { block(width: 100%, look.at(it.tone)(words)) }
}

#let drawn(it) = {
  let size = (mark: (height: 4mm), emblem: (height: 24mm), chart: (width: 88%)).at(it.size)
  block(width: 100%, breakable: false, {
    if it.caption != none { pad(top: 0.8em, passage(it.caption)) }
    block(above: 0.3em, width: 100%, align(center, picture(it.svg, alt: it.alt, ..size)))
  })
}

#let tabled(it) = table(
  columns: (25mm, 1fr, 2.6fr, 16mm),
  inset: (x: 0.3em, y: 0.45em),
  align: (x, _) => horizon + if x == it.head.len() - 1 { center } else { left },
  stroke: (_, y) => (bottom: if y == 0 { 0.6pt } else { 0.25pt + grey }),
  table.header(..it.head.map(words => text(size: 10pt, candlelit.spaced(words)))),
  ..it
    .rows
    .join()
    .map(cell => if type(cell) == str { text(size: 11pt, cell) } else { drawn(cell) }),
)

#let layouts = (
  passage: passage,
  figure: drawn,
  grid: tabled,
  heading: it => heading(level: it.level, it.text),
)
#let set-out(blocks) = for each in blocks { layouts.at(each.type)(each) }

#if data.page == 1 { (look.cover)(set-out(data.cover)) }
#set-out(data.blocks)
