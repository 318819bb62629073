// The look of this game’s keepsakes.
#import "/printing/templates/page.typ": *
#import "/printing/templates/book.typ": set-book
#import "style.typ"

#let look = (
  margin: (x: 38mm, top: 32mm, bottom: 34mm),
  text: (size: 12pt, number-type: "old-style"),
  chapter: words => align(center, text(size: 21pt, words) + v(-0.3em) + style.flourish()),
  section: words => align(center, text(size: 13.5pt, emph(words))),
  aloud: words => pad(x: 2em, y: 0.3em, emph(words)),
  loud: words => align(center, text(size: 13pt, words)),
  quiet: words => align(center, text(size: 10pt, fill: grey, words)),
  bold: 200,
  columns: (25mm, 1fr, 2.6fr, 16mm),
  column-title: words => text(size: 10pt, style.spaced(words)),
  cell: words => text(size: 11pt, words),
  last-column: center,
  cover: body => page(background: pad(12mm, style.border), footer: none, align(
    center + horizon,
    {
      title(text(size: 38pt, weight: "regular", data.title))
      v(3mm)
      style.flourish()
      block(above: 1.4em, below: 18mm, text(size: 14pt, emph(data.subtitle)))
      set par(spacing: 2.2em)
      set block(spacing: 2.2em)
      body
    },
  )),
)

#set-book(look)
