// Groups of rows, dealt out to as few sides as will hold them. See cards.py.
#import "style.typ": *

#let gutter = 6mm
#let column-width = (area.width - gutter) / 2
#let row-gap = 0.62em
#let group-gap = 1.1em

#let styles = (
  plain: words => words,
  bold: strong,
  aloud: emph,
  label: words => caption(words, size: 7pt) + h(0.1em),
  marked: marked,
)
// A pack's joined passages have a line each. On paper they run on.
#let run-on(words) = words.replace(regex("\s*\n\s*"), " ")

#let drawn(row, indent) = {
  let lines = row.lines.filter(line => line != ()).map(line => {
    // A label stays with its first word.
    block(for (n, (style, words)) in line.enumerate() {
      styles.at(style)(run-on(words))
      if n + 1 < line.len() { if style == "label" [~] else [ ] }
    })
  })
  let body = pad(bottom: if lines.len() > 1 { 0.5em } else { 0pt }, stack(spacing: 0.5em, ..lines))
  if row.barred {
    block(stroke: (left: 1.4pt + grey), inset: (left: 0.55em), outset: (y: 0.15em), body)
  } else if row.box { hanging(tick(), body, indent: 1.1em) } else if row.mark != "" {
    hanging(display(row.mark, size: 8.5pt), body, indent: indent)
  } else { body }
}

#let group-head(group) = if group.minor {
  block(width: 100%, stroke: (top: 0.8pt), inset: (top: 0.45em), grid(
    columns: (auto, 1fr, auto),
    column-gutter: (if group.mark == "" { 0pt } else { 0.5em }, 0.5em),
    align: bottom,
    display(group.mark), display(group.title, size: 1.1em), caption(group.hint, size: 7pt),
  ))
} else { section(group.title, hint: if group.hint != "" { group.hint }, above: 0pt) }

// Rows, in bundles that must share a side: a whole group if it is short, or else each row.
#let bundles(groups, size, room) = for group in groups {
  let tall(body) = measure(width: column-width, text(size: size, body)).height + row-gap.em * size
  let indent = 0.75em + 0.46em * calc.max(0, ..group.rows.map(row => row.mark.clusters().len()))
  let head = group-head(group)
  let heading = tall(head)
  let rows = if group.rows == () { ((lines: (), mark: "", box: false, barred: false),) } else {
    group.rows
  }
  let pieces = rows.enumerate().map(((n, row)) => {
    let body = drawn(row, indent)
    let mark = if group.minor { group.mark } else { row.mark }
    (head: head, heading: heading, opens: n == 0, body: body, height: tall(body), mark: mark)
  })
  let total = heading + pieces.map(piece => piece.height).sum()
  if total <= room * if group.minor { 1 } else { 0.5 } { (pieces,) } else { pieces.chunks(1) }
}

// A row that starts a column has its group's heading again.
#let in-columns(pieces, room, size) = {
  let (columns, used) = ((), none)
  for piece in pieces {
    let more = piece.height + if piece.opens { piece.heading + group-gap.em * size } else { 0pt }
    if used == none or used + more > room {
      columns.push((piece,))
      used = piece.heading + piece.height
    } else {
      columns.last().push(piece)
      used += more
    }
  }
  columns
}

#let in-sides(bundles, room, size) = {
  let sides = ((),)
  for bundle in bundles {
    if sides.last() != () and in-columns(sides.last() + bundle, room, size).len() > 2 {
      sides.push(())
    }
    sides.last() += bundle
  }
  sides
}

// The least height, up to `room`, that is `enough`.
#let least(room, enough) = {
  let (low, high) = (0pt, room)
  for _ in range(7) {
    let middle = (low + high) / 2
    if enough(middle) { high = middle } else { low = middle }
  }
  high
}

// As few sides as will do, evenly filled, each as two level columns.
#let dealt(bundles, room, size) = {
  let fewest = in-sides(bundles, room, size).len()
  let even = least(room, room => in-sides(bundles, room, size).len() <= fewest)
  in-sides(bundles, even, size).map(side => {
    in-columns(side, least(room, room => in-columns(side, room, size).len() <= 2), size)
  })
}

#let column(pieces) = stack(spacing: row-gap, ..for (n, piece) in pieces.enumerate() {
  if n > 0 and piece.opens { (row-gap + group-gap,) }
  if n == 0 or piece.opens { (piece.head,) }
  (piece.body,)
})

#let lead(sheet, run, title) = {
  masthead(run.kicker, title, sheet.stamp)
  let facts = if run.facts != () {
    block(fill: wash, inset: 2.3mm, width: 100%, grid(
      columns: 2,
      column-gutter: 2mm,
      row-gutter: 0.65em,
      align: top,
      ..for (name, words) in run.facts {
        (caption(name), if run.map == none { words } else { typed(run-on(words)) })
      },
    ))
  }
  if run.map == none { facts } else {
    grid(
      // A long dream's map goes underneath, where it has the whole width.
      columns: if run.map.columns.len() > 7 { 1fr } else { (1fr, 48mm) },
      gutter: 5mm,
      align: horizon,
      facts, dream-map(run.map),
    )
  }
  if run.hint != "" { block(above: 0.8em, text(size: 9pt, fill: grey, run.hint)) }
}

// The sides of one run at one size, or none if one of its rows is taller than a side allows.
#let sides(sheet, run, size) = {
  let title = sheet.name + if run.ranged { " 000–000" }
  let top = measure(width: area.width, text(size: size, lead(sheet, run, title))).height + 4mm
  let room = area.height * filled-at-most - top
  let bundles = () + bundles(run.groups, size, room)
  let tallest = calc.max(0pt, ..bundles.flatten().map(each => each.heading + each.height))
  if top + tallest > area.height { return none }
  let dealt = dealt(bundles, room, size)
  dealt.map(columns => {
    let marks = columns.flatten().map(piece => piece.mark).filter(mark => mark != "")
    let range = if run.ranged and dealt.len() > 1 and marks != () {
      " " + (marks.first().split("–").first(), marks.last().split("–").last()).dedup().join("–")
    }
    text(size: size, {
      lead(sheet, run, sheet.name + range)
      block(above: 4mm, grid(
        columns: (column-width,) * 2,
        column-gutter: gutter,
        ..columns.map(column),
      ))
    })
  })
}

// Larger type is used where it costs no paper.
#let best-sides(sheet, run) = {
  let small = sides(sheet, run, 9pt)
  if small == none or small.len() > 2 { return small }
  let large = sides(sheet, run, 10.5pt)
  if large != none and large.len() == small.len() { large } else { small }
}

#let cards(number, sheet) = {
  show regex("\{(dreamer|target)\}"): blank => text(style: "normal", size: 9pt, upper(
    sheet.blanks.at(blank.text.slice(1, -1)),
  ))
  context {
    let together = (..sheet.runs.first(), groups: sheet.runs.map(run => run.groups).join())
    let all = best-sides(sheet, together)
    if sheet.runs.len() > 1 and (all == none or all.len() > 1) {
      let apart = sheet.runs.map(run => best-sides(sheet, run))
      all = if none not in apart { apart.join() }
    }
    if all == none { panic("overflow on sheet " + str(number)) }
    all.map(side => block(height: area.height, breakable: false, side)).join()
  }
}
