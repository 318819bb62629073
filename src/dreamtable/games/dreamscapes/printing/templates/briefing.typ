// A typed memorandum, to be handed across the table.
#import "style.typ": *

#let briefing(sheet) = pad(x: 14mm, top: 14mm, bottom: 8mm, {
  align(center, {
    display(text(tracking: 0.35em, sheet.say.memorandum), size: 24pt)
    block(above: 3.5mm, caption(size: 8.5pt, sheet.say.warning))
  })
  block(above: 7mm, below: 6mm, trace-rule)
  let blank = box(width: 100%, height: 0.8em, stroke: (bottom: (thickness: 0.6pt, dash: "dotted")))
  grid(
    columns: (17mm, 1fr, auto),
    row-gutter: 5mm,
    align: (bottom, bottom, right + horizon),
    caption(size: 9pt, sheet.say.to),
    blank,
    grid.cell(rowspan: 2, if sheet.stamp != "" {
      pad(left: 4mm, stamp(sheet.stamp, tilt: -9deg, size: 15pt))
    }),
    caption(size: 9pt, sheet.say.subject), heading(typed(strong(sheet.name), size: 15pt)),
  )
  block(above: 6mm, below: 12mm, line(length: 100%, stroke: hairline))
  {
    set text(font: typewriter)
    set par(leading: 0.75em, spacing: 1.7em)
    for part in sheet.text.split("\n\n") {
      block(spacing: 1.7em, for line in part.split("\n") { block(spacing: 1.15em, line) })
    }
  }
  v(8mm)
  slack
  grid(
    columns: (auto, 1fr, auto, 28mm),
    column-gutter: 3mm,
    align: bottom,
    caption(size: 9pt, sheet.say.signed), blank, caption(size: 9pt, sheet.say.date), blank,
  )
})
