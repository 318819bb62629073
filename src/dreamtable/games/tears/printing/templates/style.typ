// Candlelit fine printing: one serif face, small capitals, and hairlines.
#import "/printing/templates/page.typ": *

#let spaced(body) = text(tracking: 0.09em, smallcaps(body))
#let lozenge = rotate(45deg, square(size: 2.6pt, fill: black))

#let flourish(width: 34mm) = align(center, grid(
  columns: (width / 2, auto, width / 2),
  column-gutter: 5pt,
  align: horizon,
  line(length: 100%, stroke: hairline), lozenge, line(length: 100%, stroke: hairline),
))

// A double rule, with its corners picked out.
#let border = {
  rect(width: 100%, height: 100%, stroke: 0.8pt, inset: 2.6pt, {
    rect(width: 100%, height: 100%, stroke: 0.3pt, inset: 4pt, {
      for corner in (top + left, top + right, bottom + left, bottom + right) {
        place(corner, lozenge)
      }
    })
  })
}

#let between-rules(body) = grid(
  columns: (1fr, auto, 1fr),
  column-gutter: 8pt,
  align: horizon,
  line(length: 100%, stroke: hairline), body, line(length: 100%, stroke: hairline),
)
