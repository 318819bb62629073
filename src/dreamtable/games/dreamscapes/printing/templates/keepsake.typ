// The look of this game’s keepsakes.
#import "/printing/templates/page.typ": *
#import "/printing/templates/book.typ": set-book
#import "style.typ"

#let look = (
  margin: (x: 22mm, top: 20mm, bottom: 24mm),
  text: (font: typewriter, size: 9.5pt),
  chapter: words => block(width: 100%, stroke: (top: 2pt), inset: (top: 0.8em), style.display(
    words,
    size: 17pt,
  )),
  section: words => box(fill: black, inset: (x: 5pt, y: 3.5pt), text(fill: white, style.caption(
    words,
    size: 9pt,
  ))),
  aloud: words => pad(left: 1.5em, y: 0.2em, text(font: serif, size: 11.5pt, emph(words))),
  loud: strong,
  quiet: words => text(fill: grey, words),
  bold: 300,
  columns: (auto, 1fr, 1fr, 1fr),
  column-title: words => style.caption(words, size: 8.5pt),
  cover: body => {
    show heading: it => it.body
    style.masthead(data.subtitle, data.title, data.stamp)
    v(3mm)
    body
  },
)

#set-book(look)
