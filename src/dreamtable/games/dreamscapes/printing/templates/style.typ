// A 1960s agency dossier. Stamps, typewriting and a heart trace, all in black and grey.
#import "/printing/templates/page.typ": *

// What is printed on: the same on A4 and on Letter.
#let area = (width: 190mm, height: 256mm)
// Where a sheet can take another side, this much of each is used.
#let filled-at-most = 0.88

// Our own words, in which *stars* mark what is bold.
#let marked(words) = words.split("*").enumerate().map(((n, part)) => {
  if calc.odd(n) { strong(part) } else { part }
}).join()
#let caption(words, size: 7.5pt) = text(font: gothic, size: size, tracking: 0.07em, upper(words))
#let display(words, size: 1.15em) = text(font: gothic, size: size, words)
#let typed(words, size: 9pt) = text(font: typewriter, size: size, tracking: -0.03em, words)

#let stamp(words, tilt: -5deg, size: 12pt) = rotate(tilt, reflow: true, rect(
  stroke: 1.5pt + grey,
  radius: 2.5pt,
  inset: 2pt,
  rect(stroke: 0.5pt + grey, radius: 1pt, inset: (x: 0.6 * size, y: 0.42 * size), {
    set text(font: gothic, size: size, tracking: 0.12em, fill: grey)
    // What is rotated has no width to wrap in, unless it is given one.
    context block(width: calc.min(measure(words).width + 1pt, 46mm), align(center, words))
  }),
))

// A rule that is also a heart trace: flat, and then ever quicker.
#let trace-rule = layout(room => {
  let beat = (
    (0, 0),
    (2, -1.6),
    (4, 0),
    (6, 0),
    (7, 2),
    (9, -11),
    (11, 5),
    (12.4, 0),
    (15, 0),
    (18, -2.6),
    (21, 0),
  )
  let points = for back in (232, 166, 114, 76, 48, 24) {
    beat.map(((x, y)) => (room.width + (x - back) * 1pt, y * 1pt))
  }
  block(height: 5pt, place(curve(
    stroke: (thickness: 0.9pt, join: "round", cap: "round"),
    curve.move((0pt, 0pt)),
    ..points.map(curve.line),
    curve.line((room.width, 0pt)),
  )))
})

#let masthead(kicker, title, mark) = {
  grid(
    columns: (1fr, auto),
    column-gutter: 4mm,
    align: (bottom, top),
    stack(spacing: 2.6mm, caption(kicker, size: 8.5pt), heading(display(title, size: 25pt))),
    pad(bottom: 3.2mm, right: 2mm, stamp(mark)),
  )
  block(above: 2.2mm, below: 1.6mm, trace-rule)
}

#let section(title, hint: none, above: 1.05em) = block(
  above: above,
  below: 0.6em,
  sticky: true,
  grid(
    columns: (auto, auto, 1fr),
    column-gutter: (if hint == none { 0pt } else { 5pt }, 5pt),
    align: horizon,
    heading(level: 2, box(fill: black, inset: (x: 4pt, y: 2.6pt), text(fill: white, caption(
      title,
      size: 8.5pt,
    )))),
    emph(hint),
    line(length: 100%, stroke: hairline),
  ),
)

#let tick(done: false) = box(baseline: 0.08em, square(
  size: 0.74em,
  stroke: 0.55pt,
  inset: 0pt,
  if done {
    for (from, to) in ((0%, 100%), (100%, 0%)) {
      place(line(start: (from, 0%), end: (to, 100%), stroke: 1pt))
    }
  },
))
#let ticks(count) = (
  range(count).map(_ => tick()).chunks(4).map(four => box(four.join(h(1.4pt)))).join[#h(2pt) ]
)

#let hanging(mark, body, indent: 1.25em, gap: 0.65em) = block(spacing: gap, grid(
  columns: (indent, 1fr),
  [#mark#sym.zws], body,
))
#let steps(..items) = for (n, item) in items.pos().enumerate() {
  hanging(display(size: 0.95em)[#(n + 1)], marked(item), gap: 0.7em)
}
#let span((low, high)) = if low == high [#low] else [#low–#high]

#let ledger(columns, head, ..rest) = table(
  columns: columns,
  inset: (x: 0.35em, y: 0.42em),
  stroke: (_, y) => (bottom: if y == 0 { 0.8pt } else { 0.3pt + grey }),
  table.header(..head.map(title => table.cell(align: bottom, if type(title) == str {
    caption(title)
  } else { title }))),
  ..rest,
)

#let oracle-table(oracle) = ledger(
  (auto,) + (1fr,) * oracle.answers.len(),
  (oracle.die,) + oracle.answers,
  align: (x, _) => if x == 0 { left } else { center },
  ..for (likelihood, faces) in oracle.rows { (likelihood,) + faces.map(span) },
)

// Places as numbered rings, left to right from the start. The target's is filled.
// A way that needs a class is dotted.
#let dream-map(map, height: 17mm) = layout(room => {
  let radius = 2.5mm
  let height = calc.max(height, 7mm * calc.max(..map.columns.map(array.len)))
  let spot = (:)
  for (x, column) in map.columns.enumerate() {
    for (y, number) in column.enumerate() {
      let down = if column.len() == 1 { 0.5 } else { y / (column.len() - 1) }
      let along = x / calc.max(1, map.columns.len() - 1)
      spot.insert(str(number), (
        radius + (room.width - 2 * radius) * along,
        radius + (height - 2 * radius) * down,
      ))
    }
  }
  block(width: 100%, height: height, {
    let dotted = (thickness: 1pt, dash: (0pt, 2.2pt), cap: "round")
    for (pairs, stroke) in ((map.links, 0.8pt), (map.ways, dotted)) {
      for (from, to) in pairs {
        let ((ax, ay), (bx, by)) = (spot.at(str(from)), spot.at(str(to)))
        // A line bows out, to miss any place between its ends.
        let blocked = spot.values().any(((x, y)) => {
          let (dx, dy, px, py) = (bx - ax, by - ay, x - ax, y - ay).map(length => length / 1mm)
          let along = (px * dx + py * dy) / (dx * dx + dy * dy)
          0.01 < along and along < 0.99 and calc.norm(px - along * dx, py - along * dy) < 3.5
        })
        let bow = if blocked { 4 * radius } else { 0pt }
        let bend = if ax == bx { (ax + bow, (ay + by) / 2) } else {
          ((ax + bx) / 2, (ay + by) / 2 + if ay + by > height { -bow } else { bow })
        }
        place(curve(stroke: stroke, curve.move((ax, ay)), curve.quad(bend, (bx, by))))
      }
    }
    for (number, (x, y)) in spot {
      let (fill, ink) = if number == str(map.target) { (black, white) } else { (white, black) }
      place(dx: x - radius, dy: y - radius, circle(
        radius: radius,
        fill: fill,
        stroke: 0.8pt,
        inset: 0pt,
        {
          place(center + horizon, text(fill: ink, display(number, size: 9pt)))
        },
      ))
    }
  })
})
